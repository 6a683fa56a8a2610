#include "algorithms/all-pairs/all_pairs.hpp"

namespace isocube {

std::vector<Algorithm> all_pairs_algorithms() { return {}; }

}  // namespace isocube
