#include "algorithms/collectives/schedules.hpp"

namespace isocube {

/// Along each axis in turn, all that a node has so far is passed round the ring of its line.
Task all_gather(Node node, Pieces all, Axes axes) {
  Rank stride = 1;
  for (unsigned axis = 0; axis < axes.count(); stride *= axes.side(axis++)) {
    const Node line = node.axis(axes.side(axis), stride);
    const Rank first = node.rank() - node.rank() % (stride * line.count());
    for (Rank step = 1; step < line.count(); ++step) {
      co_await line.send_receive(
          line.after(1), all.range(first + line.before(step - 1) * stride, stride), line.before(1),
          all.range(first + line.before(step) * stride, stride));
      co_await node.end_step();
    }
  }
}

}  // namespace isocube
