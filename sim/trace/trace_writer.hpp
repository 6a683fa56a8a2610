#pragma once

#include <memory>
#include <string>

#include "sim/trace/recorder.hpp"

namespace isocube {

/// Streams every event to FOLDER/STEM.csv and, in Chrome's trace format, to FOLDER/STEM.json.
/// Adds `trace`, which names them. Chrome's times are microseconds; an abstract unit is drawn as
/// one.
std::unique_ptr<Recorder> record_trace(const std::string& folder, const std::string& stem,
                                       Rank nodes, bool in_seconds);

/// Why a run past the limit on events cannot be traced.
std::string trace_too_long();

}  // namespace isocube
