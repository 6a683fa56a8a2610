#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

inline constexpr const char* custom_family = "Your own";

Algorithm pattern_algorithm();
Algorithm goal_algorithm();

std::vector<Algorithm> custom_algorithms();

}  // namespace isocube
