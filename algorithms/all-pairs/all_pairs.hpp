#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> all_pairs_algorithms();

}  // namespace isocube
