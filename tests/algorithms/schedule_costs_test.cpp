// Each row is a·t_s + b·t_w·n + c·t_h, worked out round by round from the loads of the links.
#include <fmt/core.h>

#include <array>

#include "tests/support/support.hpp"

namespace isocube::test {
namespace {

struct Row {
  std::vector<const char*> algorithms;
  std::vector<const char*> platforms;
  /// Startups, words and hops at p = 16, and at p = 64.
  std::array<double, 3> small;
  std::array<double, 3> large;
  bool lockstep = false;
};

const std::vector<Row>& rows() {
  static const std::vector tree{"broadcast", "reduce", "broadcast-row-column"};
  static const std::vector blocks{"scatter", "gather"};
  static const std::vector doubling{"all-reduce-doubling", "scan"};
  static const std::vector round_ring{"all-gather-ring", "reduce-scatter-ring"};
  static const std::vector round_mesh{"all-gather-mesh", "reduce-scatter-mesh"};
  static const std::vector<Row> table{
      {tree, {"hypercube"}, {4, 4, 4}, {6, 6, 6}},
      {tree, {"ring", "line"}, {4, 4, 15}, {6, 6, 63}},
      {tree, {"torus", "mesh"}, {4, 4, 6}, {6, 6, 14}},
      {blocks, {"hypercube"}, {4, 15, 4}, {6, 63, 6}},
      {blocks, {"ring", "line"}, {4, 15, 15}, {6, 63, 63}},
      {blocks, {"torus", "mesh"}, {4, 15, 6}, {6, 63, 14}},
      {doubling, {"hypercube"}, {4, 4, 4}, {6, 6, 6}},
      {doubling, {"ring", "line"}, {4, 15, 15}, {6, 63, 63}},
      {doubling, {"torus", "mesh"}, {4, 6, 6}, {6, 14, 14}},
      {{"all-gather-hypercube", "reduce-scatter-hypercube"}, {"hypercube"}, {4, 15, 4}, {6, 63, 6}},
      {round_ring, {"ring"}, {15, 15, 15}, {63, 63, 63}},
      {round_ring, {"line"}, {15, 15, 225}, {63, 63, 3969}, true},
      {round_mesh, {"torus"}, {6, 15, 6}, {14, 63, 14}},
      {round_mesh, {"mesh"}, {6, 15, 18}, {14, 63, 98}, true},
      {{"all-reduce-scatter-all-gather", "broadcast-scatter-all-gather"},
       {"hypercube"},
       {8, 30.0 / 16, 8},
       {12, 126.0 / 64, 12}},
      {{"all-to-all-hypercube"}, {"hypercube"}, {4, 32, 4}, {6, 192, 6}},
      {{"all-to-all-ring"}, {"ring"}, {15, 120, 15}, {63, 2016, 63}},
      {{"all-to-all-ring"}, {"line"}, {15, 120, 225}, {63, 2016, 3969}, true},
      {{"all-to-all-mesh"}, {"torus"}, {6, 48, 6}, {14, 448, 14}},
      {{"all-to-all-mesh"}, {"mesh"}, {6, 48, 18}, {14, 448, 98}, true},
      {{"all-to-all-pairwise", "all-to-all-posted"}, {"hypercube"}, {15, 15, 32}, {63, 63, 192}},
      {{"all-to-all-shift"}, {"hypercube"}, {15, 15, 49}, {63, 63, 321}, true}};
  return table;
}

}  // namespace

TEST_CASE("each collective pays the startups, words and hops of its schedule") {
  for (const Row& row : rows()) {
    for (const auto& [p, cost] : {std::pair(16, row.small), std::pair(64, row.large)}) {
      Value scenario = json("{'n': 64, 't_s': 1000, 't_w': 0.5, 't_h': 7, 't_c': 0}");
      scenario.set("algorithm", Value::list_of(row.algorithms));
      scenario.set("platform", Value::list_of(row.platforms));
      scenario.set("p", p);
      scenario.set("lockstep", row.lockstep);
      for (const Value& run : run_all(scenario)) {
        INFO(run);
        CHECK_THAT(run["time"].number(), near(cost[0] * 1000 + cost[1] * 32 + cost[2] * 7));
        CHECK(run["formula"]["verdict"] == Value("match"));
      }
    }
  }
}

TEST_CASE("combining costs one operation a word") {
  const auto computing = [](const char* algorithm) {
    return time_of(fmt::format(
        "{{'algorithm': '{}', 'platform': 'hypercube', 'p': 8, 'n': 16, 't_w': 0}}", algorithm));
  };
  CHECK(computing("reduce") == 16 * 3);
  CHECK(computing("all-reduce-doubling") == 16 * 3);
  CHECK(computing("scan") == 2 * 16 * 3);
  CHECK(computing("scan-chain") == 16 * 7);
  CHECK(computing("reduce-scatter-ring") == 16 * 7);
  CHECK(computing("all-reduce-ring") == 2 * 7);
}

}  // namespace isocube::test
