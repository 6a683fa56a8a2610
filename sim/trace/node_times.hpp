#pragma once

#include <memory>

#include "sim/trace/recorder.hpp"

namespace isocube {

/// Adds `node_times`: when each node ended.
std::unique_ptr<Recorder> record_node_times(Rank nodes);

}  // namespace isocube
