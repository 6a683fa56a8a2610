// Every algorithm on every topology, in this process, so that starting one is not what is timed.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "sim/run/formulas.hpp"
#include "sim/run/run_point.hpp"
#include "sim/scenario/resolver.hpp"
#include "sim/scenario/sweep.hpp"
#include "tools/bench/bench.hpp"
#include "tools/cli/cli.hpp"

namespace isocube::bench {
namespace {

struct Rate {
  std::string what;
  double messages_a_second = 0;
  bool is_contended = false;
};

/// Notices whether any transfer was slowed, on the critical path or off it.
class ContentionWatch final : public Recorder {
 public:
  void on_event(const Event& event) override { seen_ = seen_ || event.spent.contention > 0; }
  void conclude(const Totals& /*totals*/, Value& run) override { run.set("contended", seen_); }

 private:
  bool seen_ = false;
};

Point point_of(const Catalogue& catalogue, const Algorithm& algorithm, const std::string& topology,
               Rank p, const Value& n) {
  Value entry = algorithm.example.is_null() ? Value::Object() : algorithm.example;
  entry.set("name", algorithm.name);
  Value platform = Value::Object{{"topology", topology}};
  if (topology == "graph") {
    // A ring with a chord from each node.
    Value edges;
    for (Rank node = 0; node < p; ++node) {
      edges.push(Value::List{node, (node + 1) % p});
      edges.push(Value::List{node, (node + squarest_columns(p) + 1) % p});
    }
    platform.set("edges", edges);
  }
  const Value scenario =
      Value::Object{{"algorithm", entry}, {"platform", platform}, {"p", p}, {"n", n},
                    {"t_s", startup},     {"data", false}};
  return Resolver(catalogue).resolve(Sweep({.document = scenario}, catalogue).settings(0));
}

/// The largest point, of at most `most_nodes` nodes, that sends no more than about a million
/// messages.
std::optional<Point> largest_point(const Catalogue& catalogue, const Algorithm& algorithm,
                                   const std::string& topology, Rank most_nodes) {
  for (Rank p = most_nodes; p >= 16; p /= 2) {
    for (const Value& n :
         Value::List{algorithm.default_n.empty() ? "4*p" : algorithm.default_n, "p", "p^2"}) {
      Point point = point_of(catalogue, algorithm, topology, p, n);
      if (!point.skipped &&
          Formulas(point).evaluate_if_given(algorithm.messages).value_or(0) <= 1.1e6) {
        return point;
      }
    }
  }
  return std::nullopt;
}

Rate rate_of(const Point& point) {
  const Value watched = run_point(point, [](const RunParts&, Recorders& recorders) {
    recorders.push_back(std::make_unique<ContentionWatch>());
  });
  const std::string what =
      fmt::format("{} on {}, p = {}", point.algorithm->name,
                  to_text(point.problem.settings["platform"]), point.machine.p);
  if (!watched.has("time")) {
    return {.what = what + ": " + to_text(watched[watched.has("skipped") ? "skipped" : "error"]),
            .is_contended = true};
  }
  double least = never;
  for (double spent = 0; spent < 0.02;) {
    const std::clock_t start = std::clock();
    run_point(point);
    const double seconds = static_cast<double>(std::clock() - start + 1) / CLOCKS_PER_SEC;
    least = std::min(least, seconds);
    spent += seconds;
  }
  return {.what = what,
          .messages_a_second = watched["messages"].number() / least,
          .is_contended = watched["contended"].flag()};
}

void report(std::string_view heading, std::vector<Rate> rates, bool is_contended, double headline) {
  std::erase_if(rates, [&](const Rate& rate) { return rate.is_contended != is_contended; });
  std::ranges::sort(rates, {}, &Rate::messages_a_second);
  const auto slow = std::ranges::count_if(
      rates, [&](const Rate& rate) { return 5 * rate.messages_a_second < headline; });
  fmt::print(
      "{}, {}: {} runs, median {:.1f} million messages a second, {} more than 5 times below the "
      "headline. The slowest:\n",
      heading, is_contended ? "contended" : "uncontended", rates.size(),
      rates.at(rates.size() / 2).messages_a_second / 1e6, slow);
  for (const Rate& rate : std::span(rates).first(std::min<std::size_t>(
           rates.size(), std::max<std::size_t>(is_contended ? 0 : slow, 12)))) {
    fmt::print("  {:>7.3f} million/s, {:>7.1f} times below: {}\n", rate.messages_a_second / 1e6,
               headline / rate.messages_a_second, rate.what);
  }
}

}  // namespace

void measure_breadth(const Setup& setup) {
  const Catalogue catalogue = built_in_catalogue();
  const Timing whole = time_isocube(setup, scenario_of(workloads[0]));
  const double headline = whole.first_run()["messages"].number() / whole.seconds;
  fmt::print("Headline: {:.1f} million messages a second\n", headline / 1e6);
  for (const auto& [heading, most_nodes] :
       {std::pair("Up to 64 nodes", 64), std::pair("Up to 4096 nodes", 4096)}) {
    std::vector<Rate> rates;
    for (const Algorithm& algorithm : catalogue.algorithms()) {
      for (const TopologyKind& topology : catalogue.topologies()) {
        const bool reads_a_file = find_parameter(algorithm.parameters, "file") != nullptr;
        if (const auto point =
                reads_a_file ? std::nullopt
                             : largest_point(catalogue, algorithm, topology.name, most_nodes)) {
          rates.push_back(rate_of(*point));
        }
      }
    }
    report(heading, rates, false, headline);
    report(heading, rates, true, headline);
  }
}

}  // namespace isocube::bench
