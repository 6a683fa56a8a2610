#include <fmt/core.h>

#include <algorithm>

#include "algorithms/graph-partition/kernighan_lin.hpp"
#include "tests/support/support.hpp"

namespace isocube::test {
namespace {

Value partition(const EdgeList& edges, const std::vector<VertexId>& clusters) {
  Value pairs = Value::List();
  for (const auto& [from, to] : edges) {
    pairs.push(Value::List{from, to});
  }
  const Value input = Value::Object{{"edges", pairs}, {"clusters", Value::list_of(clusters)}};
  return run_all(Value::Object{{"algorithm", "graph-partition"}, {"input", input}}).at(0);
}

double cut_of(const EdgeList& edges, const Value& clusters) {
  return static_cast<double>(std::ranges::count_if(edges, [&](const auto& edge) {
    return clusters.list().at(edge.first) != clusters.list().at(edge.second);
  }));
}

void check_invariants(const EdgeList& edges, const std::vector<VertexId>& clusters,
                      const Value& run) {
  INFO(run);
  REQUIRE(run["verified"] == Value(true));
  const Value start = Value::list_of(clusters);
  CHECK(std::ranges::is_permutation(run["output"].list(), start.list()));
  double cut = cut_of(edges, start);
  CHECK(run["initial_cut"] == Value(cut));
  for (const Value& next : run["cut_by_sweep"].list()) {
    CHECK(next.number() <= cut);
    cut = next.number();
  }
  CHECK(cut_of(edges, run["output"]) == cut);
}

EdgeList random_edges(Random& random, Count vertices) {
  EdgeList edges(random.below(4 * vertices));
  for (auto& [from, to] : edges) {
    from = static_cast<VertexId>(random.below(vertices));
    to = static_cast<VertexId>((from + 1 + random.below(vertices - 1)) % vertices);
  }
  return edges;
}

}  // namespace

TEST_CASE("graph partition: the columns of an 8 by 8 grid become blocks of 2 by 4") {
  EdgeList edges;
  std::vector<VertexId> columns;
  for (VertexId vertex = 0; vertex < 64; ++vertex) {
    columns.push_back(vertex % 8);
    if (vertex % 8 < 7) {
      edges.emplace_back(vertex, vertex + 1);
    }
    if (vertex < 56) {
      edges.emplace_back(vertex, vertex + 8);
    }
  }
  const Value run = partition(edges, columns);
  check_invariants(edges, columns, run);
  CHECK(run["p"] == Value(4));
  // Seven lines of 8 edges, and then four. Eight cells hold at most 10 of the 112 edges.
  CHECK(run["initial_cut"] == Value(56));
  CHECK(run["cut"] == Value(112 - 8 * 10));
}

TEST_CASE("graph partition: it keeps the sizes of the clusters and never raises the cut") {
  Random random(5);
  for (unsigned trial = 0; trial < trials(60); ++trial) {
    const Count count = Count{2} << random.below(4);
    std::vector<VertexId> clusters(count + random.below(40));
    std::ranges::generate(clusters, [&] { return static_cast<VertexId>(random.below(count)); });
    const EdgeList edges = random_edges(random, clusters.size());
    check_invariants(edges, clusters, partition(edges, clusters));
  }
}

TEST_CASE("graph partition: a pass gains at least what the best single swap would") {
  Random random(6);
  for (unsigned trial = 0; trial < trials(100); ++trial) {
    const Adjacency graph(8, random_edges(random, 8));
    const std::vector<VertexId> sides{0, 0, 0, 0, 1, 1, 1, 1};
    Count least = graph.cut(sides);
    for (VertexId pair = 0; pair < 16; ++pair) {
      std::vector<VertexId> swapped = sides;
      std::swap(swapped[pair / 4], swapped[4 + pair % 4]);
      least = std::min(least, graph.cut(swapped));
    }
    std::vector<VertexId> one{0, 1, 2, 3};
    std::vector<VertexId> other{4, 5, 6, 7};
    CHECK(KernighanLin(graph).improve(one, other) >= graph.cut(sides) - least);
  }
}

TEST_CASE("graph partition: a seeded graph has its cut reported after each sweep") {
  const Value run =
      run_one("{'algorithm': {'name': 'graph-partition', 'sweeps': 3}, 'p': 4, 'n': 1024}");
  CHECK(run["cut_by_sweep"].list().size() == 3);
  CHECK(run["cut"].number() < run["initial_cut"].number() / 2);
  // A cluster is 128 vertices and 4*128 entries. A sweep has 7 matches, 6 moves and a reduction.
  CHECK(run["time"] == Value(3 * (7 * 2 * 640 + 6 * 640 + 2 * 2)));
}

TEST_CASE("graph partition: a bad graph is refused with its position") {
  const auto refused = [](const char* input) {
    return refusal(fmt::format("{{'algorithm': 'graph-partition', 'p': 1, 'input': {}}}", input));
  };
  CHECK(contains(refused("{'edges': [[0, 1], [2, 2]]}"), "input.edges[1]"));
  CHECK(contains(refused("{'edges': [[0, 1], [0, 2]], 'clusters': [0, 1]}"), "input.edges[1]"));
  CHECK(contains(refused("{'edges': [[0, 1]], 'clusters': [0, 2]}"), "input.clusters[1]"));
  CHECK(contains(refused("[[0, 1]]"), "edges"));
}

}  // namespace isocube::test
