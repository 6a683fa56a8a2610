#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

Algorithm sum_algorithm();
Algorithm prefix_sum_algorithm();
Algorithm polynomial_algorithm();
Algorithm recurrence_algorithm();
Algorithm chebyshev_algorithm();
/// These, the matrix products and graph partitioning.
std::vector<Algorithm> application_algorithms();

}  // namespace isocube
