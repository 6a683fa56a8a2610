#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> corner_turn_algorithms();

}  // namespace isocube
