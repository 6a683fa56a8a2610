#include "sim/study/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "sim/study/expectation.hpp"

namespace isocube {
namespace {

/// The leading digits on which all the repeats agree, at most the 12 that an instant allows.
double agreed_digits(Time least, Time most) {
  return least == most ? 12 : std::clamp(std::floor(-std::log10((most - least) / most)), 0.0, 12.0);
}

Value median_run(Resolver& resolver, const Value& settings, const Point& first, Count repeats,
                 const AddRecorders& add_recorders) {
  const auto run_with = [&](std::uint64_t seed, const AddRecorders& recorders) {
    Value reseeded = settings;
    reseeded.set("seed", seed);
    Value run = run_point(resolver.resolve(reseeded), recorders);
    run.set("seed", first.problem.seed);
    return run;
  };
  std::vector<std::pair<Time, std::uint64_t>> times;
  for (std::uint64_t seed = first.problem.seed; times.size() < repeats; ++seed) {
    const Value run = run_with(seed, {});
    if (!run.has("time") || has_failed(run)) {
      return run;
    }
    times.emplace_back(run["time"].number(), seed);
  }
  std::ranges::sort(times);
  // The lower of two middles, so that it is a real run, whose breakdown sums to its time.
  const auto [median, seed] = times[(repeats - 1) / 2];
  Value run = run_with(seed, add_recorders);
  run.set("spread",
          Value::Object{{"least", times.front().first},
                        {"median", median},
                        {"most", times.back().first},
                        {"digits", agreed_digits(times.front().first, times.back().first)},
                        {"median_seed", seed}});
  return run;
}

}  // namespace

Value evaluate_point(Resolver& resolver, const Value& settings, const AddRecorders& add_recorders) {
  const Point point = resolver.resolve(settings);
  const Value& repeats = point.problem.settings["repeats"];
  Value run = !point.skipped && repeats.is_number() && repeats.number() > 1
                  ? median_run(resolver, settings, point, static_cast<Count>(repeats.number()),
                               add_recorders)
                  : run_point(point, add_recorders);
  if (settings.has("expect") && run.has("time")) {
    run.set("expected", check_expectation(point, settings["expect"].text(), run));
  }
  return run;
}

}  // namespace isocube
