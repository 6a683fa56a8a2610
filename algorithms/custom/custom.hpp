#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> custom_algorithms();

}  // namespace isocube
