#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> application_algorithms();

}  // namespace isocube
