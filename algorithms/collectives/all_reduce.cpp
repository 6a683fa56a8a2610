#include "algorithms/collectives/schedules.hpp"

namespace isocube {

/// Partners across each bit swap and combine. To leave a power of two, the first nodes pair up:
/// the even one hands its value to the odd one, and gets the result back.
Task all_reduce(Node node, View<Word> value, Operator op) {
  const Buffer<Word> theirs = node.buffer<Word>(value.size());
  const Rank rank = node.rank();
  const unsigned bits = floor_log2(node.count());
  const Rank pairs = node.count() - (Rank{1} << bits);
  const bool is_paired = rank < 2 * pairs;
  if (is_paired && rank % 2 == 0) {
    co_await node.send(rank + 1, value);
    co_await sit_out(node, 1 + bits);
    co_await node.receive(rank + 1, value);
    co_await node.end_step();
    co_return;
  }
  if (is_paired) {
    co_await node.receive(rank - 1, theirs);
    op.apply(theirs, value, value);
    co_await node.compute(op.cost(value));
  }
  if (pairs > 0) {
    co_await node.end_step();
  }
  const Rank place = is_paired ? rank / 2 : rank - pairs;
  for (unsigned bit = 0; bit < bits; ++bit) {
    const Rank other = place ^ (Rank{1} << bit);
    co_await node.exchange(other < pairs ? 2 * other + 1 : other + pairs, value, theirs);
    op.absorb(value, theirs, other < place);
    co_await node.compute(op.cost(value));
    co_await node.end_step();
  }
  if (is_paired) {
    co_await node.send(rank - 1, value);
  }
  if (pairs > 0) {
    co_await node.end_step();
  }
}

}  // namespace isocube
