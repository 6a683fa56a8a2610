#pragma once

#include "sim/run/catalogue.hpp"

namespace isocube {

/// Adds every built-in algorithm.
void add_algorithms(Catalogue& catalogue);

}  // namespace isocube
