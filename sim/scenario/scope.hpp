#pragma once

#include <optional>

#include "sim/model/machine.hpp"
#include "sim/model/parameter.hpp"

namespace isocube {

/// The values of one point's keys, each worked out when it is first asked for, since any number
/// may be an expression over the others. A value that only this point gets wrong is Unrunnable.
class Scope {
 public:
  struct Tables {
    const std::vector<Parameter>& algorithm;
    const std::vector<Parameter>& platform;
  };
  struct Rules {
    /// Bare times are seconds, and a cost that is left out is the platform file's own.
    bool is_foreign = false;
    bool n_is_words = false;
  };

  /// `settings` already holds the defaults that come from the algorithm, preset and file.
  Scope(const Value& settings, Tables tables, Rules rules);

  bool in_seconds() const { return has_units_ || rules_.is_foreign; }
  /// A key's number, text or structure, or its default; null if it has neither.
  Value value(std::string_view key);
  std::optional<double> number(std::string_view key);
  /// The values of a table's parameters, by their plain names.
  Value parameters(std::string_view entry_key);
  Costs costs();

 private:
  const Parameter& parameter_for(std::string_view key) const;
  Value work_out(std::string_view key);
  double evaluate(std::string_view key, const Value& written);
  double named(std::string_view user, const std::string& name);
  Value cost(std::string_view key);
  double cost_from(std::string_view key, const Value& written);
  double size_from(const Value& written);

  const Value& settings_;
  Tables tables_;
  Rules rules_;
  bool has_units_ = false;
  std::vector<std::pair<std::string, Value>> known_;
  std::vector<std::string_view> under_way_;
};

}  // namespace isocube
