#pragma once

#include <simgrid/forward.h>

#include <functional>
#include <string>

namespace isocube {

/// Starts SimGrid and loads a platform file, with the named network model, or with none of its
/// corrections if `model` is empty. The file's own <config> cannot change that choice.
simgrid::s4u::Engine& load_platform(
    const std::string& path, const std::string& model,
    const std::function<void(simgrid::s4u::Engine&)>& before_sealing);

}  // namespace isocube
