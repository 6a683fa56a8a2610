#include "algorithms/collectives/schedules.hpp"

namespace isocube {

/// The all-gather in reverse: a share goes round its ring, gaining a term at each node, and stops
/// at its owner.
Task reduce_scatter(Node node, Pieces all, Operator op, Axes axes) {
  Rank stride = node.count();
  for (unsigned axis = axes.count(); axis-- > 0;) {
    const Rank first = node.rank() - node.rank() % stride;
    stride /= axes.side(axis);
    const Node line = node.axis(axes.side(axis), stride);
    const Buffer<Word> room = node.buffer<Word>(all.range(first, stride).size());
    for (Rank step = 1; step < line.count(); ++step) {
      const View<Word> share = all.range(first + line.before(step + 1) * stride, stride);
      const View<Word> theirs = room.slice(0, share.size());
      co_await line.send_receive(line.after(1),
                                 all.range(first + line.before(step) * stride, stride),
                                 line.before(1), theirs);
      op.apply(theirs, share, share);
      co_await node.compute(op.cost(share));
      co_await node.end_step();
    }
  }
}

}  // namespace isocube
