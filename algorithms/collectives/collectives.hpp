#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> collective_algorithms();

}  // namespace isocube
