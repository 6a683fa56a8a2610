#include "algorithms/custom/custom.hpp"

namespace isocube {

std::vector<Algorithm> custom_algorithms() { return {pattern_algorithm(), goal_algorithm()}; }

}  // namespace isocube
