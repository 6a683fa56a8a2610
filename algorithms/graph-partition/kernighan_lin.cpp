#include "algorithms/graph-partition/kernighan_lin.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace isocube {

Count KernighanLin::improve(std::span<VertexId> one, std::span<VertexId> other) {
  enter(one, other);
  swaps_.clear();
  Gain gained = 0;
  Gain best = 0;
  std::size_t kept = 0;
  while (swaps_.size() < std::min(one.size(), other.size())) {
    const Swap swap = swaps_.emplace_back(best_swap());
    move(swap.one);
    move(swap.other);
    gained += swap.gain;
    if (gained > best) {
      best = gained;
      kept = swaps_.size();
    }
  }
  for (const Swap& swap : std::span(swaps_).first(kept)) {
    std::swap(one[swap.one], other[swap.other - one.size()]);
  }
  for (const Candidate& candidate : candidates_) {
    places_[candidate.vertex] = none;
  }
  return static_cast<Count>(best);
}

/// Edges to other clusters are cut whichever side a vertex is on, so they do not count.
void KernighanLin::enter(std::span<VertexId> one, std::span<VertexId> other) {
  candidates_.clear();
  most_gain_ = 0;
  for (const bool side : {false, true}) {
    for (const VertexId vertex : side ? other : one) {
      places_[vertex] = static_cast<Place>(candidates_.size());
      candidates_.push_back({.vertex = vertex, .side = side});
      most_gain_ = std::max<Gain>(most_gain_, std::ssize(graph_.neighbours(vertex)));
    }
  }
  heads_.assign(2 * (2 * most_gain_ + 1), none);
  tops_.fill(-most_gain_);
  for (Place place = 0; place < candidates_.size(); ++place) {
    Candidate& candidate = candidates_[place];
    for (const VertexId neighbour : graph_.neighbours(candidate.vertex)) {
      if (places_[neighbour] != none) {
        candidate.gain += (places_[neighbour] >= one.size()) == candidate.side ? -1 : 1;
      }
    }
    link(place);
  }
}

void KernighanLin::link(Place place) {
  Candidate& candidate = candidates_[place];
  candidate.previous = none;
  candidate.next = std::exchange(head(candidate.side, candidate.gain), place);
  if (candidate.next != none) {
    candidates_[candidate.next].previous = place;
  }
  Gain& top = tops_[candidate.side ? 1 : 0];
  top = std::max(top, candidate.gain);
}

void KernighanLin::unlink(Place place) {
  const Candidate& candidate = candidates_[place];
  (candidate.previous == none ? head(candidate.side, candidate.gain)
                              : candidates_[candidate.previous].next) = candidate.next;
  if (candidate.next != none) {
    candidates_[candidate.next].previous = candidate.previous;
  }
}

KernighanLin::Place KernighanLin::first_from(bool side, Gain gain) {
  while (gain >= -most_gain_ && head(side, gain) == none) {
    --gain;
  }
  return gain < -most_gain_ ? none : head(side, gain);
}

KernighanLin::Place KernighanLin::after(Place place) {
  const Candidate& candidate = candidates_[place];
  return candidate.next != none ? candidate.next : first_from(candidate.side, candidate.gain - 1);
}

/// A swap gains what its two moves would, less twice the edges between them. So the search, in
/// falling order of gain, ends soon after it meets two that are not neighbours.
KernighanLin::Swap KernighanLin::best_swap() {
  const Place first_one = first_from(false, tops_[0]);
  const Place first_other = first_from(true, tops_[1]);
  tops_ = {candidates_[first_one].gain, candidates_[first_other].gain};
  Swap best;
  for (Place one = first_one; one != none && candidates_[one].gain + tops_[1] > best.gain;
       one = after(one)) {
    const std::span<const VertexId> neighbours = graph_.neighbours(candidates_[one].vertex);
    for (Place other = first_other; other != none; other = after(other)) {
      const Gain bound = candidates_[one].gain + candidates_[other].gain;
      if (bound <= best.gain) {
        break;
      }
      const Gain gain =
          bound - 2 * std::ssize(std::ranges::equal_range(neighbours, candidates_[other].vertex));
      if (gain > best.gain) {
        best = {one, other, gain};
      }
    }
  }
  return best;
}

void KernighanLin::move(Place place) {
  const Candidate& moved = candidates_[place];
  unlink(place);
  places_[moved.vertex] = none;
  for (const VertexId neighbour : graph_.neighbours(moved.vertex)) {
    if (const Place other = places_[neighbour]; other != none) {
      unlink(other);
      candidates_[other].gain += candidates_[other].side == moved.side ? 2 : -2;
      link(other);
    }
  }
}

}  // namespace isocube
