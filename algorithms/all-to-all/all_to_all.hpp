// In every schedule, block j of `out` goes to rank j, and block j of `in` comes from rank j. They
// are compiled for words and for complex values.
#pragma once

#include <complex>

#include "algorithms/common/axes.hpp"
#include "algorithms/common/items.hpp"

namespace isocube {

/// The group's size must be a power of two.
template <class T>
Task all_to_all_pairwise(Node node, Blocks<T> out, Blocks<T> in);
template <class T>
Task all_to_all_naive(Node node, Blocks<T> out, Blocks<T> in);
template <class T>
Task all_to_all_in_turn(Node node, Blocks<T> out, Blocks<T> in);
template <class T>
Task all_to_all_shift(Node node, Blocks<T> out, Blocks<T> in);
template <class T>
Task all_to_all_forwarding(Node node, Blocks<T> out, Blocks<T> in, Axes axes);
template <class T>
Task all_to_all_bruck(Node node, Blocks<T> out, Blocks<T> in);
template <class T>
Task all_to_all_posted(Node node, Blocks<T> out, Blocks<T> in);

/// One of the schedules, chosen by its name, for groups of one size.
class AllToAll {
 public:
  /// The names, each without its "all-to-all-".
  static std::vector<std::string> methods();
  /// `sides` is the grid of a group, for the method "mesh".
  AllToAll(std::string_view method, std::vector<Rank> sides);

  template <class T>
  Task run(Node node, Blocks<T> out, Blocks<T> in) const;

 private:
  std::size_t method_;
  std::vector<Rank> sides_;
};

/// What all the schedules have in common: their sizes, input and serial check.
Algorithm all_to_all_algorithm(const std::string& method);

/// The sum, over the rounds k of a pairwise exchange among the nodes that differ in `bits` bits
/// from bit `first`, of the most routes that share one link of a mesh.
double pairwise_congestion(const std::vector<Rank>& sides, unsigned first, unsigned bits);

/// How many messages may be posted at one time, each of which takes memory.
inline constexpr const char* most_posted = "2^22";

Algorithm all_to_all_pairwise_algorithm();
Algorithm all_to_all_naive_algorithm();
Algorithm all_to_all_in_turn_algorithm();
Algorithm all_to_all_shift_algorithm();
Algorithm all_to_all_hypercube_algorithm();
Algorithm all_to_all_ring_algorithm();
Algorithm all_to_all_mesh_algorithm();
Algorithm all_to_all_bruck_algorithm();
Algorithm all_to_all_posted_algorithm();
std::vector<Algorithm> all_to_all_algorithms();

}  // namespace isocube
