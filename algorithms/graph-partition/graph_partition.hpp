#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

Algorithm graph_partition_algorithm();

}  // namespace isocube
