#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> primitive_algorithms();

}  // namespace isocube
