#include "algorithms/corner-turn/pipeline.hpp"

#include <fmt/core.h>

namespace isocube {
namespace {

void read_factors(const Value& row, Rank workers, const std::string& place,
                  std::vector<double>& factors) {
  if (!row.is_list()) {
    throw InputError(
        fmt::format("{}: expected a factor for each worker, but found {}", place, quote(row)));
  }
  if (row.list().size() != workers) {
    throw Unrunnable(fmt::format("{}: it has {} factors, but there are {} workers", place,
                                 row.list().size(), workers));
  }
  for (Rank worker = 0; worker < workers; ++worker) {
    const Value& factor = row.list()[worker];
    if (!factor.is_number() || factor.number() < 0 || factor.number() > 1e9) {
      throw InputError(fmt::format("{}[{}]: expected a number from 0 to 1e9, but found {}", place,
                                   worker, quote(factor)));
    }
    factors.push_back(factor.number());
  }
}

}  // namespace

Count rows_of(const Problem& problem) {
  if (problem.parameters.has("rows")) {
    return problem.count("rows");
  }
  return problem.input.is_list() ? problem.input.list().size() : problem.n;
}

Pipeline::Pipeline(const Problem& problem)
    : frame{.rows = rows_of(problem), .columns = problem.n},
      workers(static_cast<Rank>(problem.count("workers"))),
      turns(problem.count("turns")),
      frames(problem.count("frames")) {
  if (problem.parameters.has("stage_operations")) {
    stage_operations_ = problem.number("stage_operations");
  }
  const Value& load = problem.parameters["load"];
  if (load.is_list() && !load.list().empty() && load.list()[0].is_list()) {
    if (load.list().size() != stages()) {
      throw Unrunnable(fmt::format("algorithm.load: it has {} rows, but there are {} stages",
                                   load.list().size(), stages()));
    }
    for (Count stage = 0; stage < stages(); ++stage) {
      read_factors(load.list()[stage], workers, fmt::format("algorithm.load[{}]", stage), loads_);
    }
  } else if (!load.is_null()) {
    read_factors(load, workers, "algorithm.load", loads_);
  }
}

double Pipeline::operations(Count stage) const {
  const double points = static_cast<double>(frame.rows) * static_cast<double>(frame.columns);
  return stage_operations_.value_or(points / workers * floor_log2(shape_in(stage).columns));
}

double Pipeline::load(Count stage, Rank worker) const {
  return loads_.empty() ? 1 : loads_[(stage * workers + worker) % loads_.size()];
}

double Pipeline::work() const {
  double sum = 0;
  for (Count stage = 0; stage < stages(); ++stage) {
    double shares = loads_.empty() ? workers : 0;
    for (Rank worker = 0; worker < workers && !loads_.empty(); ++worker) {
      shares += load(stage, worker);
    }
    sum += shares * operations(stage);
  }
  return sum * static_cast<double>(frames);
}

}  // namespace isocube
