#include "sim/runtime/node.hpp"

#include <fmt/core.h>

namespace isocube {

Node Node::subgroup(Rank first, Rank size, Rank stride) const {
  const Count last = first + (Count{size} - 1) * stride;
  if (size == 0 || stride == 0 || last >= count() || rank_ < first || rank_ > last ||
      (rank_ - first) % stride != 0) {
    throw ProgramError(fmt::format(
        "a subgroup of {} ranks from {}, {} apart, must lie within the {} ranks and hold rank {}",
        size, first, stride, count(), rank_));
  }
  const Group group{.first = group_.global(first), .stride = group_.stride * stride, .count = size};
  return {*runtime_, group, (rank_ - first) / stride};
}

Node Node::axis(Rank size, Rank stride) const {
  const Rank position = size == 0 || stride == 0 ? 0 : rank_ / stride % size;
  return subgroup(rank_ - position * stride, size, stride);
}

}  // namespace isocube
