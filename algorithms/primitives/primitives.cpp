#include "algorithms/primitives/primitives.hpp"

namespace isocube {

std::vector<Algorithm> primitive_algorithms() { return {}; }

}  // namespace isocube
