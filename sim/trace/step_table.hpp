#pragma once

#include <functional>
#include <memory>

#include "sim/trace/recorder.hpp"

namespace isocube {

/// Adds `states`: for the start and each step, what `holds` says that each node holds, and the
/// step's messages as [from, to, words]. Throws Unrunnable if the table would be too large to read.
std::unique_ptr<Recorder> record_steps(Rank nodes, std::function<Value(Rank)> holds);

}  // namespace isocube
