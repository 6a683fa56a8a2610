#pragma once

#include <array>

#include "sim/run/catalogue.hpp"

namespace isocube {

/// The two keys whose values are a name with parameters of its own.
inline constexpr std::array<std::string_view, 2> entry_keys{"algorithm", "platform"};

/// The parameters of the algorithm or platform called `name`. `key` is one of `entry_keys`.
const std::vector<Parameter>& parameters_of(const Catalogue& catalogue, std::string_view key,
                                            std::string_view name);

/// The algorithms or the platforms that a scenario lists.
class Entries {
 public:
  Entries(const Catalogue& catalogue, std::string_view key) : catalogue_(&catalogue), key_(key) {}

  /// Replaces the list. Paths in it are relative to `folder`.
  void assign(const Value& written, const std::string& folder);
  /// Sets a parameter wherever it applies, or, without `force`, wherever it is not yet given.
  /// Returns whether it applies to any.
  bool set(std::string_view name, const Value& value, const std::string& folder, bool force);

  /// One object of dotted keys for each entry and each point of its own sweeps.
  Value::List expanded() const;
  std::vector<std::string_view> parameter_names() const;

 private:
  struct Entry {
    std::string name;
    Value parameters = Value::Object();
  };

  /// "name" or "topology".
  std::string_view name_key() const { return key_ == "algorithm" ? "name" : "topology"; }
  const std::vector<Parameter>& table(const Entry& entry) const;
  void add(const Value& written, const std::string& folder);
  void rename(const Value& written, const std::string& folder);

  const Catalogue* catalogue_;
  std::string_view key_;
  std::vector<Entry> entries_;
};

/// A path, or a list of them, as seen from the current folder.
Value located(const Value& paths, const std::string& folder);

}  // namespace isocube
