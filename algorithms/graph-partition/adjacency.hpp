#pragma once

#include <span>

#include "sim/run/algorithm.hpp"

namespace isocube {

using VertexId = std::uint32_t;
using EdgeList = std::vector<std::pair<VertexId, VertexId>>;

/// An undirected graph. An edge that is listed twice weighs twice as much.
class Adjacency {
 public:
  Adjacency(Count vertices, const EdgeList& edges);

  Count vertices() const { return starts_.size() - 1; }
  /// In increasing order.
  std::span<const VertexId> neighbours(VertexId vertex) const {
    return std::span(neighbours_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }
  /// The edges whose ends are in different clusters.
  Count cut(const std::vector<VertexId>& cluster_of) const;

 private:
  std::vector<Count> starts_;
  std::vector<VertexId> neighbours_;
};

/// A list of pairs of vertices below `vertices`. Throws InputError naming the position.
EdgeList read_edges(const Value& written, Count vertices);

/// degree/2 cycles through two or more vertices, each in an order that is random within runs of
/// about the square root of their number. So edges join near numbers, and good cuts exist.
EdgeList seeded_edges(Count vertices, Count degree, std::uint64_t seed);

}  // namespace isocube
