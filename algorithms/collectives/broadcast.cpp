#include "algorithms/collectives/schedules.hpp"
#include "algorithms/collectives/tree.hpp"

namespace isocube {

Task sit_out(Node node, Count steps) {
  for (Count step = 0; step < steps; ++step) {
    co_await node.end_step();
  }
}

/// Each node that has the message sends it to the other half of its part, and the parts halve.
Task broadcast(Node node, View<Word> message, Rank root) {
  for (unsigned bit = ceil_log2(node.count()); bit-- > 0;) {
    const std::optional<Branch> branch = branch_of(node.rank(), bit, node.count(), root);
    if (branch && branch->is_parent) {
      co_await node.send(branch->partner, message);
    } else if (branch) {
      co_await node.receive(branch->partner, message);
    }
    co_await node.end_step();
  }
}

}  // namespace isocube
