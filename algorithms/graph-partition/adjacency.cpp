#include "algorithms/graph-partition/adjacency.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "algorithms/common/items.hpp"

namespace isocube {

Adjacency::Adjacency(Count vertices, const EdgeList& edges)
    : starts_(vertices + 1), neighbours_(2 * edges.size()) {
  for (const auto& [from, to] : edges) {
    ++starts_[from];
    ++starts_[to];
  }
  // Each list is filled from its end, which leaves its start.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const auto& [from, to] : edges) {
    neighbours_[--starts_[from]] = to;
    neighbours_[--starts_[to]] = from;
  }
  for (Count vertex = 0; vertex < vertices; ++vertex) {
    std::sort(neighbours_.data() + starts_[vertex], neighbours_.data() + starts_[vertex + 1]);
  }
}

Count Adjacency::cut(const std::vector<VertexId>& cluster_of) const {
  Count edges = 0;
  for (VertexId vertex = 0; vertex < vertices(); ++vertex) {
    for (const VertexId neighbour : neighbours(vertex)) {
      edges += cluster_of[vertex] < cluster_of[neighbour] ? 1 : 0;
    }
  }
  return edges;
}

EdgeList read_edges(const Value& written, Count vertices) {
  if (!written.is_list()) {
    throw InputError(
        fmt::format("input.edges: expected a list of pairs, but found {}", quote(written)));
  }
  EdgeList edges;
  for (const Value& edge : written.list()) {
    const std::string place = fmt::format("input.edges[{}]", edges.size());
    const Value::List& ends = input_list(edge, 2, place);
    edges.emplace_back(read_count(ends[0], place, 0, vertices - 1),
                       read_count(ends[1], place, 0, vertices - 1));
    if (ends[0] == ends[1]) {
      throw InputError(place + ": it joins a vertex to itself; remove it");
    }
  }
  return edges;
}

EdgeList seeded_edges(Count vertices, Count degree, std::uint64_t seed) {
  const auto run = static_cast<Count>(std::sqrt(static_cast<double>(vertices)));
  Random random(seed, 1);
  std::vector<VertexId> order(vertices);
  EdgeList edges;
  for (Count cycle = 0; cycle < degree / 2; ++cycle) {
    std::iota(order.begin(), order.end(), 0);
    std::rotate(order.data(), order.data() + random.below(run), order.data() + vertices);
    for (Count start = 0; start < vertices; start += run) {
      random.shuffle(std::span(order).subspan(start, std::min(run, vertices - start)));
    }
    for (Count i = 0; i < vertices; ++i) {
      edges.emplace_back(order[i], order[(i + 1) % vertices]);
    }
  }
  return edges;
}

}  // namespace isocube
