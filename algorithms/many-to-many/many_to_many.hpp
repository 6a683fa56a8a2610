#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> many_to_many_algorithms();

}  // namespace isocube
