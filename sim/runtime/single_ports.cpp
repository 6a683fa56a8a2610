#include "sim/runtime/single_ports.hpp"

#include <algorithm>
#include <functional>

namespace isocube {

SinglePorts::Queue& SinglePorts::queue_of(PortId port) {
  // Slots are stored plus one, so that a new row means no queue.
  std::uint32_t& slot = queue_slots_[port];
  if (slot == 0) {
    slot = queues_.acquire() + 1;
  }
  return queues_[slot - 1];
}

void SinglePorts::wake_queue(PortId port, const Path& path) {
  Queue& queue = queue_of(port);
  queue.last_holder = path;
  if (queue.entries.size() > 2 * std::size_t{ports_[port].claims}) {
    std::erase_if(queue.entries, [this](const Queued& entry) { return has_started(entry); });
    queue.first = 0;
  }
  while (queue.first < queue.entries.size() && has_started(queue.entries[queue.first])) {
    ++queue.first;
  }
  ports_[port].freed = true;
  freed_.push_back(port);
}

void SinglePorts::grant(std::vector<ActivityId>& transfers) {
  // A transfer that alone claims both its ports is in nobody's way, so its turn does not matter.
  auto kept = transfers.begin();
  for (const ActivityId id : transfers) {
    Port& out = ports_[outgoing(activities_[id].from)];
    Port& in = ports_[incoming(activities_[id].to)];
    if (out.claims + in.claims == 2) {
      out.busy = in.busy = true;
      *kept++ = id;
    } else {
      contested_.push_back(id);
    }
  }
  transfers.erase(kept, transfers.end());
  if (!freed_.empty()) {
    grant_queued(transfers);
  }
  if (!contested_.empty()) {
    grant_contested(transfers);
  }
}

void SinglePorts::find_candidate(PortId port, std::size_t position) {
  const std::vector<Queued>& entries = queue_of(port).entries;
  // A transfer with both ports freed is left to its sender's queue, so that it is looked at once.
  const bool is_incoming = port % 2 == 1;
  for (; position < entries.size(); ++position) {
    const Port& other = ports_[entries[position].other];
    if (!other.busy && !(is_incoming && other.freed) && !has_started(entries[position])) {
      candidates_.push_back({.turn = entries[position].turn, .port = port, .position = position});
      std::ranges::push_heap(candidates_, std::greater<Candidate>{});
      return;
    }
  }
}

void SinglePorts::grant_queued(std::vector<ActivityId>& started) {
  for (const PortId port : freed_) {
    find_candidate(port, queue_of(port).first);
  }
  while (!candidates_.empty()) {
    std::ranges::pop_heap(candidates_, std::greater<Candidate>{});
    const Candidate next = candidates_.back();
    candidates_.pop_back();
    if (ports_[next.port].busy) {
      continue;
    }
    const Queue& queue = queue_of(next.port);
    const Queued& entry = queue.entries[next.position];
    if (ports_[entry.other].busy) {
      find_candidate(next.port, next.position + 1);
      continue;
    }
    ports_[next.port].busy = ports_[entry.other].busy = true;
    turns_[entry.id] = 0;
    activities_[entry.id].path = queue.last_holder;
    started.push_back(entry.id);
  }
  for (const PortId port : freed_) {
    ports_[port].freed = false;
  }
  freed_.clear();
}

void SinglePorts::grant_contested(std::vector<ActivityId>& started) {
  std::ranges::stable_sort(contested_, {}, [this](ActivityId id) {
    return std::pair(activities_[id].from, activities_[id].to);
  });
  for (const ActivityId id : contested_) {
    const PortId out = outgoing(activities_[id].from);
    const PortId in = incoming(activities_[id].to);
    if (ports_[out].busy || ports_[in].busy) {
      turns_[id] = ++last_turn_;
      queue_of(out).entries.push_back({.turn = last_turn_, .id = id, .other = in});
      queue_of(in).entries.push_back({.turn = last_turn_, .id = id, .other = out});
    } else {
      ports_[out].busy = ports_[in].busy = true;
      started.push_back(id);
    }
  }
  contested_.clear();
}

}  // namespace isocube
