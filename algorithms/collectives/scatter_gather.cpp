#include "algorithms/collectives/schedules.hpp"
#include "algorithms/collectives/tree.hpp"

namespace isocube {

/// The broadcast's tree, in which a child is sent only the pieces of its own half.
Task scatter(Node node, Pieces held, Rank root) {
  for (unsigned bit = ceil_log2(node.count()); bit-- > 0;) {
    if (const auto branch = branch_of(node.rank(), bit, node.count(), root)) {
      const View<Word> half = held.range(branch->below.first, branch->below.count);
      if (branch->is_parent) {
        co_await node.send(branch->partner, half);
      } else {
        co_await node.receive(branch->partner, half);
      }
    }
    co_await node.end_step();
  }
}

Task gather(Node node, Pieces held, Rank root) {
  for (unsigned bit = 0; bit < ceil_log2(node.count()); ++bit) {
    if (const auto branch = branch_of(node.rank(), bit, node.count(), root)) {
      const View<Word> half = held.range(branch->below.first, branch->below.count);
      if (branch->is_parent) {
        co_await node.receive(branch->partner, half);
      } else {
        co_await node.send(branch->partner, half);
      }
    }
    co_await node.end_step();
  }
}

Task gather(Node node, View<Word> mine, View<Word> all, Rank root) {
  const RankRange below = subtree(node.rank(), node.count(), root);
  const bool is_root = node.rank() == root;
  const Buffer<Word> passing = node.buffer<Word>(is_root ? 0 : times(below.count, mine.size()));
  const Pieces held = Pieces::blocks(is_root ? all : View<Word>(passing), mine.size(), below.first);
  copy(mine, held.range(node.rank(), 1));
  co_await gather(node, held, root);
}

}  // namespace isocube
