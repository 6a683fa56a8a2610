#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube::primitives {

/// What a bit-permute-complement permutation does with one bit of a record's source.
struct BitMove {
  /// The bit of the destination that it becomes.
  unsigned to = 0;
  bool is_complemented = false;
};

/// A move for each bit, from bit 0. Users write it from the highest bit.
using BpcVector = std::vector<BitMove>;

/// `vector` and `permutation`.
std::vector<Parameter> bpc_parameters();

/// The `vector` among the parameters, if there is one. Throws InputError naming a wrong entry.
std::optional<BpcVector> written_vector(const Value& parameters);

/// The vector that a problem gives or names. Throws Unrunnable if it does not fit p.
BpcVector bpc_vector(const Problem& problem);

/// As users write it.
Value to_value(const BpcVector& vector);

}  // namespace isocube::primitives
