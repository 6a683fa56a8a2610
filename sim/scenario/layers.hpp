#pragma once

#include <set>

#include "sim/scenario/entries.hpp"

namespace isocube {

/// A scenario's keys, a case's and the command line's, laid over one another in that order.
class Layers {
 public:
  explicit Layers(const Catalogue& catalogue);

  /// Throws InputError for an unknown key. Paths in the layer are relative to `folder`.
  void add(const Value& layer, const std::string& folder);

  /// The keys of a run, in the order first written, each with its value or sweep as written.
  /// "algorithm", "platform" and "cases" only hold their places.
  const Value& keys() const { return keys_; }
  const Entries& entries(std::string_view key) const {
    return key == "algorithm" ? algorithms_ : platforms_;
  }
  /// The keys of the scenario as a whole.
  const Value& general() const { return general_; }

  /// The parameters that were given outside their algorithm or platform, and those that found one.
  std::set<std::string> loose_keys() const;
  const std::set<std::string>& used_keys() const { return used_; }
  [[noreturn]] void refuse_key(const std::string& key) const;

 private:
  struct Loose {
    std::string key;
    Value value;
    std::string folder;
  };

  Entries& writable_entries(std::string_view key) {
    return key == "algorithm" ? algorithms_ : platforms_;
  }
  void place(const Loose& loose, std::string_view entry_key, bool force);
  void add_key(const std::string& key, const Value& value, const std::string& folder);

  const Catalogue* catalogue_;
  Value keys_ = Value::Object();
  Value general_ = Value::Object();
  Entries algorithms_;
  Entries platforms_;
  std::vector<Loose> loose_;
  std::set<std::string> used_;
};

}  // namespace isocube
