#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

std::unique_ptr<Program> corner_turn_program(const Problem& problem);

std::vector<Algorithm> corner_turn_algorithms();

}  // namespace isocube
