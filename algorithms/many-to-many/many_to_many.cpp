#include "algorithms/many-to-many/many_to_many.hpp"

namespace isocube {

std::vector<Algorithm> many_to_many_algorithms() { return {}; }

}  // namespace isocube
