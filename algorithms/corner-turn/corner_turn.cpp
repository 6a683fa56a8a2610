#include "algorithms/corner-turn/corner_turn.hpp"

namespace isocube {

std::vector<Algorithm> corner_turn_algorithms() { return {}; }

}  // namespace isocube
