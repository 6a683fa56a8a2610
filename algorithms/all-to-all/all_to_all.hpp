#pragma once

#include <complex>

#include "algorithms/common/items.hpp"

namespace isocube {

/// Block j of `out` goes to rank j, and block j of `in` comes from rank j.
template <class T>
using AllToAll = Task (*)(Node node, Blocks<T> out, Blocks<T> in);

/// The group's size must be a power of two.
template <class T>
Task all_to_all_pairwise(Node node, Blocks<T> out, Blocks<T> in);

/// What all the schedules have in common: their sizes, input and serial check.
Algorithm all_to_all_algorithm(std::string name, AllToAll<Word> schedule);

/// The sum, over the rounds k of a pairwise exchange among the nodes that differ in `bits` bits
/// from bit `first`, of the most routes that share one link of a mesh.
double pairwise_congestion(const std::vector<Rank>& sides, unsigned first, unsigned bits);

Algorithm all_to_all_pairwise_algorithm();
std::vector<Algorithm> all_to_all_algorithms();

}  // namespace isocube
