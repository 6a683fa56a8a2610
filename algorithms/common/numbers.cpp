#include "algorithms/common/numbers.hpp"

#include <fmt/core.h>

#include <cmath>

namespace isocube {

void read_numbers(const Value& list, View<Word> numbers, const std::string& place) {
  const Value::List& entries = input_list(list, numbers.size(), place);
  for (Count i = 0; i < entries.size(); ++i) {
    if (!entries[i].is_number() || std::abs(entries[i].number()) > 1e100) {
      throw InputError(fmt::format("{}[{}]: expected a number up to 1e100, but found {}", place, i,
                                   quote(entries[i])));
    }
    numbers[i] = entries[i].number();
  }
}

ImpliedSizes n_from_length(const Value& /*parameters*/, const Value& input) {
  if (input.is_null()) {
    return {};
  }
  if (!input.is_list()) {
    throw InputError(fmt::format("input: expected a list, but found {}", quote(input)));
  }
  return {.n = input.list().size()};
}

bool agree_within(double found, double expected, double scale) {
  // The floor allows for values so small that a double holds only some of their digits.
  return std::abs(found - expected) <= 1e-11 * scale + 1e-200;
}

}  // namespace isocube
