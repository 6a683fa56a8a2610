#pragma once

#include <coroutine>
#include <cstdint>

#include "sim/runtime/buffer.hpp"
#include "sim/runtime/task.hpp"

namespace isocube {

class Runtime;

using Tag = std::uint32_t;
inline constexpr Rank any_source = ~Rank{0};
inline constexpr Tag any_tag = ~Tag{0};

/// The ranks first, first + stride, ... of the whole machine. Messages match within one group.
struct Group {
  Rank first = 0;
  Rank stride = 1;
  Rank count = 1;

  Rank global(Rank rank) const { return first + rank * stride; }
  Rank local(Rank global_rank) const { return (global_rank - first) / stride; }
  bool operator==(const Group&) const = default;
};

/// Who sent a message, and how long it was.
struct Arrival {
  Rank source = 0;
  Words words = 0;
};

/// Where a node sleeps until all that it is blocked on has ended.
struct Sleeper {
  std::coroutine_handle<> handle;
  std::uint32_t blockers = 0;
  Rank last_source = 0;
  Words last_words = 0;
};

/// What a blocking call returns. It must be awaited at once.
struct [[nodiscard]] Wait {
  Sleeper* sleeper;

  bool await_ready() const noexcept { return sleeper->blockers == 0; }
  void await_suspend(std::coroutine_handle<> handle) const noexcept { sleeper->handle = handle; }
  void await_resume() const noexcept {}
};

struct [[nodiscard]] WaitForArrival : Wait {
  Arrival await_resume() const noexcept {
    return {.source = sleeper->last_source, .words = sleeper->last_words};
  }
};

/// An actor's handle on the machine. Ranks are counted within its group. A send copies its data
/// when it is posted, so an exchange may receive into the buffer that it sends.
class Node {
 public:
  Node(Runtime& runtime, Group group, Rank rank)
      : runtime_(&runtime), group_(group), rank_(rank), self_(group.global(rank)) {}

  Rank rank() const { return rank_; }
  Rank count() const { return group_.count; }
  /// The rank `offset` places further round the ring of this group.
  Rank after(Count offset) const { return wrapped(rank_ + reduced(offset)); }
  Rank before(Count offset) const { return wrapped(rank_ + count() - reduced(offset)); }

  /// This node as one of the `size` ranks first, first + stride, ..., numbered again from 0.
  Node subgroup(Rank first, Rank size, Rank stride = 1) const;
  /// This node's line along one axis of a grid: `size` ranks, `stride` apart. In a grid of rows
  /// of r, axis(r, 1) is its row and axis(count() / r, r) is its column.
  Node axis(Rank size, Rank stride) const;

  /// False when only sizes are run.
  bool has_data() const;
  template <class T>
  Buffer<T> buffer(Count size) const {
    return {size, has_data()};
  }
  Time now() const;

  Wait compute(double operations) const;
  Wait send(Rank to, const Payload& message, Tag tag = 0) const;
  /// `from` may be any_source and `tag` any_tag. The message may be shorter than `room`.
  WaitForArrival receive(Rank from, const Payload& room, Tag tag = 0) const;
  /// A send and a receive, posted together.
  WaitForArrival send_receive(Rank to, const Payload& message, Rank from, const Payload& room,
                              Tag tag = 0) const;
  WaitForArrival exchange(Rank partner, const Payload& message, const Payload& room,
                          Tag tag = 0) const {
    return send_receive(partner, message, partner, room, tag);
  }

  /// Marks the end of a step. Every node marks every step, even one in which it is idle.
  Wait end_step() const;

  /// Takes a free lock, shared by the whole machine. It goes to the node that asked first; among
  /// those that asked in one instant, to the next rank after its last holder.
  Wait lock(std::uint32_t number = 0) const;
  void unlock(std::uint32_t number = 0) const;

 private:
  friend class Batch;
  friend class Runtime;
  friend Task sit_out(Node node, Count steps);

  // These spare the usual cases a division.
  Rank reduced(Count offset) const {
    return static_cast<Rank>(offset < count() ? offset : offset % count());
  }
  Rank wrapped(Rank rank) const { return rank < count() ? rank : rank - count(); }
  Rank self() const { return self_; }

  Runtime* runtime_;
  Group group_;
  Rank rank_;
  /// Its rank in the whole machine.
  Rank self_;
};

/// Marks steps in which a node has nothing to do, all at once where no one can tell.
Task sit_out(Node node, Count steps);

}  // namespace isocube
