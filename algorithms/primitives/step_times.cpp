#include "algorithms/primitives/step_times.hpp"

#include <fmt/core.h>

namespace isocube::primitives {
namespace {

std::string computing(const Steps& steps) {
  return steps.operations.empty() ? "" : "t_c*" + steps.operations + " + ";
}

std::string messages_of(const Steps& steps) {
  return steps.messages.empty() ? "p*" + steps.count : steps.messages;
}

std::vector<Formula> exact_times(const Steps& steps) {
  std::vector<Formula> times{{"(on_hypercube || on_complete || p == 1)",
                              fmt::format("{}*(t_s + t_h + t_w*{})", steps.count, steps.words)},
                             {steps.on_bus, fmt::format("{}*(t_s + t_h) + t_w*{}*{}", steps.count,
                                                        steps.words, messages_of(steps))}};
  if (!steps.distance.empty()) {
    times.push_back(
        {steps.on_grid + " && cut_through",
         fmt::format("{}*t_s + {}*(t_h + t_w*{})", steps.count, steps.distance, steps.words)});
    times.push_back(
        {"on_bisection && cut_through",
         fmt::format("{0}*(t_s + 2*t_h + t_w*{1}) + {2}(t_h + t_w*{1}*max(0, "
                     "p/(2*width) - 1))",
                     steps.count, steps.words, steps.highest == "1" ? "" : steps.highest + "*")});
  }
  for (Formula& time : times) {
    time.is = computing(steps) + time.is;
  }
  return times;
}

}  // namespace

void state_times(Algorithm& algorithm, const Steps& steps) {
  algorithm.exact = exact_times(steps);
  algorithm.textbook = {{"on_hypercube", fmt::format("{}{}*(t_s + t_w*{})", computing(steps),
                                                     steps.count, steps.words)}};
  algorithm.messages = messages_of(steps);
}

void state_times(Algorithm& algorithm, const Steps& simd, const Steps& mimd) {
  state_times(algorithm, simd);
  for (Formula& time : algorithm.exact) {
    time.when = "form_simd && " + time.when;
  }
  for (const Formula& time : exact_times(mimd)) {
    algorithm.exact.push_back({"form_mimd && " + time.when, time.is});
  }
}

Steps one_pass() { return {.count = "d", .distance = "span", .highest = "1"}; }

std::vector<double> bit_distances(const Problem& problem) {
  std::vector<double> distances;
  for (const Rank side : problem.sides) {
    for (Rank distance = 1; distance < side; distance *= 2) {
      distances.push_back(distance);
    }
  }
  distances.resize(floor_log2(problem.p), 1);
  return distances;
}

Definition sort_steps() { return {"B", "d*(d+1)/2"}; }

/// Of the d merges, those from number j on cross bit j.
double sort_distance(const std::vector<double>& distances) {
  double sum = 0;
  for (std::size_t bit = 0; bit < distances.size(); ++bit) {
    sum += static_cast<double>(distances.size() - bit) * distances[bit];
  }
  return sum;
}

Definition sort_distance_by_rank() {
  return {"D", "the sum, over the steps of one sort, of the links on a route",
          [](const Problem& problem) { return sort_distance(bit_distances(problem)); }};
}

Definition circulation_distance() {
  return {"D", "the sum, over the steps of the X-sequence, of the links on a route",
          [](const Problem& problem) {
            double sum = 0;
            // Each bit is crossed twice as often as the next.
            for (const double distance : bit_distances(problem)) {
              sum = 2 * sum + distance;
            }
            return sum;
          }};
}

}  // namespace isocube::primitives
