#pragma once

#include <memory>

#include "sim/model/engine.hpp"
#include "sim/model/machine.hpp"

namespace isocube {

/// The fast engine. The machine must have a topology, and must outlive the engine.
std::unique_ptr<Engine> make_native_engine(const Machine& machine);

}  // namespace isocube
