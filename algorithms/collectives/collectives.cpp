#include "algorithms/collectives/collectives.hpp"

#include <algorithm>

namespace isocube {

std::vector<Algorithm> collective_algorithms() {
  std::vector<Algorithm> algorithms;
  for (const auto forms :
       {broadcast_algorithms, reduce_algorithms, all_reduce_algorithms,
        scatter_and_gather_algorithms, all_gather_algorithms, reduce_scatter_algorithms,
        scan_algorithms, barrier_algorithms, circular_shift_algorithms}) {
    std::ranges::move(forms(), std::back_inserter(algorithms));
  }
  return algorithms;
}

}  // namespace isocube
