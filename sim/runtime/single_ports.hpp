#pragma once

#include "sim/runtime/activity.hpp"

namespace isocube {

/// One outgoing and one incoming transfer at a time for each node. Transfers queue in the order
/// of their matching, then of sender, then of receiver, and a blocked one reserves nothing.
class SinglePorts {
 public:
  SinglePorts(Rank count, Pool<Activity>& activities)
      : ports_(2 * std::size_t{count}), activities_(activities) {}

  /// A transfer has been matched, and will be in the next call of `grant`.
  void claim(Rank from, Rank to) {
    ports_[outgoing(from)].claims += 1;
    ports_[incoming(to)].claims += 1;
  }

  void release(const Activity& transfer) {
    release_port(outgoing(transfer.from), transfer.path);
    release_port(incoming(transfer.to), transfer.path);
  }

  /// Whether a queued transfer may have become able to start.
  bool has_freed_queue() const { return !freed_.empty(); }

  /// Replaces `transfers`, those matched since the last call, by all that start now. One that had
  /// to wait takes the path of the transfer that held its port.
  void grant(std::vector<ActivityId>& transfers);

 private:
  using PortId = std::uint32_t;
  /// A transfer's place in the order of all that ever queued.
  using Turn = std::uint64_t;

  struct Port {
    /// Transfers that hold it or want it.
    std::uint32_t claims = 0;
    bool busy = false;
    /// Freed since the last grant, with transfers queued.
    bool freed = false;
  };
  struct Queued {
    Turn turn;
    ActivityId id;
    PortId other;
  };
  /// Entries that started from their other port's queue are dropped when they are met.
  struct Queue {
    std::vector<Queued> entries;
    std::size_t first = 0;
    Path last_holder;
  };
  struct Candidate {
    Turn turn;
    PortId port;
    std::size_t position;
    bool operator>(const Candidate& other) const { return turn > other.turn; }
  };

  static PortId outgoing(Rank rank) { return 2 * rank; }
  static PortId incoming(Rank rank) { return 2 * rank + 1; }

  void release_port(PortId id, const Path& path) {
    Port& port = ports_[id];
    port.busy = false;
    if (--port.claims > 0) [[unlikely]] {
      wake_queue(id, path);
    }
  }

  void wake_queue(PortId port, const Path& path);
  void grant_queued(std::vector<ActivityId>& started);
  void grant_contested(std::vector<ActivityId>& started);
  void find_candidate(PortId port, std::size_t position);
  bool has_started(const Queued& entry) { return turns_[entry.id] != entry.turn; }

  std::vector<Port> ports_;
  Pool<Activity>& activities_;
  /// Indexed by port, through `queue_of`.
  SideTable<std::uint32_t> queue_slots_;
  Pool<Queue> queues_;
  Queue& queue_of(PortId port);
  SideTable<Turn> turns_;
  Turn last_turn_ = 0;
  std::vector<PortId> freed_;
  std::vector<ActivityId> contested_;
  std::vector<Candidate> candidates_;
};

}  // namespace isocube
