#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace isocube {

/// Arithmetic over named numbers, such as "t_s*log(p) + t_w*n/p". docs/scenarios.md lists the
/// functions. Each text is compiled once a thread, so an Expression is cheap to make and to copy.
class Expression {
 public:
  /// Throws InputError if `text` is not an expression.
  explicit Expression(std::string_view text);

  /// The names that it uses, in the order in which `evaluate` takes their values.
  const std::vector<std::string>& names() const;

  double evaluate(std::span<const double> values) const;
  double evaluate(const std::function<double(const std::string&)>& value_of) const;

 private:
  struct Compiled;
  Compiled* compiled_;
};

}  // namespace isocube
