#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "sim/model/types.hpp"
#include "sim/model/value.hpp"

namespace isocube {

/// The one parallel mechanism: processes forked from a parent that has a single thread. It serves
/// --jobs, SimGrid's one simulation a process, and crash isolation. No worker outlives its parent.
struct ForkedWork {
  Count tasks = 1;
  unsigned jobs = 1;
  /// Runs in a worker. What it throws stops all the work and is thrown again in the parent.
  std::function<Value(Count task)> work{};
  /// Runs in the parent, in the order in which tasks finish.
  std::function<void(Count task, Value result)> deliver{};
  /// The result of a task whose worker died. By default that throws Crash.
  std::function<Value(Count task, const std::string& cause)> on_crash{};
  /// Runs in the parent a few times a second, with the messages of the tasks under way.
  std::function<void(Count finished, Count messages)> progress{};
};

struct Crash : std::runtime_error {
  Crash(const std::string& cause, std::string written)
      : std::runtime_error(cause), log(std::move(written)) {}
  /// What the process wrote to standard error, if it was a child of `run_in_child`.
  std::string log;
};

void run_forked(const ForkedWork& job);

/// Runs one task in a process of its own, keeping its standard error for a Crash.
Value run_in_child(const std::function<Value()>& work);

/// Tells the parent of the sweep how many messages this worker's task has sent.
void report_messages(Count messages);

/// The cores that this process may use.
unsigned available_cores();

}  // namespace isocube
