#pragma once

#include "algorithms/common/items.hpp"

namespace isocube {

/// Reads a list of as many numbers as `numbers` holds, small enough that sums of their products
/// stay finite. Throws InputError naming the position after `place`.
void read_numbers(const Value& list, View<Word> numbers, const std::string& place);

/// For an input that is a list of n entries.
ImpliedSizes n_from_length(const Value& parameters, const Value& input);

/// Whether two results differ by no more than rounding, if the magnitudes of their terms sum to
/// `scale`.
bool agree_within(double found, double expected, double scale);

}  // namespace isocube
