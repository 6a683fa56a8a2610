#include "sim/study/study.hpp"

#include "sim/run/workers.hpp"
#include "sim/scenario/resolver.hpp"
#include "sim/scenario/sweep.hpp"
#include "sim/study/comparison.hpp"

namespace isocube {

Value assemble_results(const Value& heading, Value::List runs) {
  compare_engines(runs, heading["varied"]);
  Value::List winners = find_winners(runs, heading["varied"]);
  Value results = heading;
  results.set("runs", std::move(runs));
  if (!winners.empty()) {
    results.set("winners", std::move(winners));
  }
  return results;
}

Value run_study(const Scenario& scenario, const Catalogue& catalogue, const StudyOptions& options) {
  const Sweep sweep(scenario, catalogue);
  Resolver resolver(catalogue);
  resolver.expect_runs(sweep.size());
  for (const Count sample : sweep.samples()) {
    resolver.resolve(sweep.settings(sample));
  }
  Value heading = Value::Object{{"format", results_format}};
  for (const char* key : {"title", "description", "trace"}) {
    if (sweep.general().has(key)) {
      heading.set(key, sweep.general()[key]);
    }
  }
  heading.set("varied", Value::list_of(sweep.varied()));
  if (Value::List fits = resolver.fits(); !fits.empty()) {
    heading.set("fits", std::move(fits));
  }
  if (options.on_start) {
    options.on_start(heading, sweep.size());
  }
  Value::List runs(sweep.size());
  run_forked({.tasks = sweep.size(),
              .jobs = options.jobs,
              .work =
                  [&](Count task) {
                    return run_point(resolver.resolve(sweep.settings(task)),
                                     [&](const RunParts& parts, Recorders& recorders) {
                                       if (options.add_recorders) {
                                         options.add_recorders(task, parts, recorders);
                                       }
                                     });
                  },
              .deliver =
                  [&](Count task, Value run) {
                    if (options.on_run) {
                      options.on_run(task, run);
                    }
                    runs[task] = std::move(run);
                  },
              .on_crash =
                  [&](Count task, const std::string& cause) {
                    Value run = resolver.resolve(sweep.settings(task)).problem.settings;
                    run.set("error", cause);
                    return run;
                  },
              .progress =
                  [&](Count finished, Count messages) {
                    if (options.on_progress) {
                      options.on_progress(
                          {.finished = finished, .total = sweep.size(), .messages = messages});
                    }
                  }});
  return assemble_results(heading, std::move(runs));
}

}  // namespace isocube
