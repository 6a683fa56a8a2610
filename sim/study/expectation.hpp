#pragma once

#include "sim/run/point.hpp"

namespace isocube {

/// Checks the user's own formula against a run: its `time`, the `verdict`, and for a mismatch the
/// `terms` that are off, with a `diagnosis` in words. Throws InputError for a bad formula.
Value check_expectation(const Point& point, const std::string& formula, const Value& run);

}  // namespace isocube
