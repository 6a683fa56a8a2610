#include "algorithms/applications/applications.hpp"

namespace isocube {

std::vector<Algorithm> application_algorithms() { return {}; }

}  // namespace isocube
