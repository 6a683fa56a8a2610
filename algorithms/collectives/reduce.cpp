#include "algorithms/collectives/schedules.hpp"
#include "algorithms/collectives/tree.hpp"

namespace isocube {

/// The broadcast in reverse. A subtree is a run of ranks, so the operands stay in order.
Task reduce(Node node, View<Word> value, Operator op, Rank root) {
  const Buffer<Word> theirs = node.buffer<Word>(value.size());
  for (unsigned bit = 0; bit < ceil_log2(node.count()); ++bit) {
    const std::optional<Branch> branch = branch_of(node.rank(), bit, node.count(), root);
    if (branch && branch->is_parent) {
      co_await node.receive(branch->partner, theirs);
      op.absorb(value, theirs, branch->partner < node.rank());
      co_await node.compute(op.cost(value));
    } else if (branch) {
      co_await node.send(branch->partner, value);
    }
    co_await node.end_step();
  }
}

}  // namespace isocube
