#pragma once

#include "sim/run/run_point.hpp"
#include "sim/scenario/scenario.hpp"

namespace isocube {

/// The version of results and traces that this isocube writes.
inline constexpr int results_format = 1;

struct Progress {
  Count finished = 0;
  Count total = 0;
  /// Sent so far by the runs that are under way.
  Count messages = 0;
};

struct StudyOptions {
  unsigned jobs = 1;
  /// Called once the scenario has been checked, with the results' heading and the number of runs.
  std::function<void(const Value& heading, Count runs)> on_start{};
  /// Called in a worker, for the run at `position`.
  std::function<void(Count position, const RunParts&, Recorders&)> add_recorders{};
  /// Called as each run ends, in no particular order.
  std::function<void(Count position, const Value& run)> on_run{};
  std::function<void(const Progress&)> on_progress{};
};

/// Runs a scenario in forked workers, so the caller must have a single thread. Returns the results
/// that docs/results.md describes. Throws InputError for a bad scenario.
Value run_study(const Scenario& scenario, const Catalogue& catalogue,
                const StudyOptions& options = {});

/// Results from their heading and their runs, with the comparisons between those.
Value assemble_results(const Value& heading, Value::List runs);

}  // namespace isocube
