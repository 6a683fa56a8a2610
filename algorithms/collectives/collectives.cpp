#include "algorithms/collectives/collectives.hpp"

namespace isocube {

std::vector<Algorithm> collective_algorithms() { return {}; }

}  // namespace isocube
