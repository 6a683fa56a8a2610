#pragma once

#include <array>
#include <limits>
#include <span>

#include "algorithms/graph-partition/adjacency.hpp"

namespace isocube {

/// Improves two clusters of a graph at a time. It keeps its working space between calls.
class KernighanLin {
 public:
  explicit KernighanLin(const Adjacency& graph) : graph_(graph), places_(graph.vertices(), none) {}

  /// One pass: it swaps the best pair that has not yet moved until a side has none left, and keeps
  /// the swaps up to the point where the cut was least. Returns how far the cut fell.
  Count improve(std::span<VertexId> one, std::span<VertexId> other);

 private:
  /// A position in the two clusters, laid end to end.
  using Place = std::uint32_t;
  using Gain = std::int64_t;
  static constexpr Place none = ~Place{0};

  /// A vertex that may still move is in its side's list for its gain.
  struct Candidate {
    VertexId vertex = 0;
    bool side = false;
    /// How far the cut would fall if it alone changed sides.
    Gain gain = 0;
    Place previous = none;
    Place next = none;
  };
  struct Swap {
    Place one = none;
    Place other = none;
    Gain gain = std::numeric_limits<Gain>::min();
  };

  void enter(std::span<VertexId> one, std::span<VertexId> other);
  Place& head(bool side, Gain gain) { return heads_[2 * (gain + most_gain_) + (side ? 1 : 0)]; }
  void link(Place place);
  void unlink(Place place);
  /// The first candidate of a side with at most this gain.
  Place first_from(bool side, Gain gain);
  Place after(Place place);
  Swap best_swap();
  void move(Place place);

  const Adjacency& graph_;
  /// By vertex; none for one that is elsewhere or has moved.
  std::vector<Place> places_;
  std::vector<Candidate> candidates_;
  std::vector<Place> heads_;
  Gain most_gain_ = 0;
  /// For each side, at least its highest gain.
  std::array<Gain, 2> tops_{};
  std::vector<Swap> swaps_;
};

}  // namespace isocube
