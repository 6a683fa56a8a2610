#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::vector<Algorithm> broadcast_algorithms();
std::vector<Algorithm> reduce_algorithms();
std::vector<Algorithm> all_reduce_algorithms();
std::vector<Algorithm> scatter_and_gather_algorithms();
std::vector<Algorithm> all_gather_algorithms();
std::vector<Algorithm> reduce_scatter_algorithms();
std::vector<Algorithm> scan_algorithms();
std::vector<Algorithm> barrier_algorithms();
std::vector<Algorithm> circular_shift_algorithms();

std::vector<Algorithm> collective_algorithms();

}  // namespace isocube
