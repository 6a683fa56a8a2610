// Computations, and the processors on which posted ones queue.
#include <fmt/core.h>

#include <cmath>

#include "sim/runtime/runtime.hpp"

namespace isocube {
namespace {

std::uint64_t processor_key(const Activity& computation) {
  return (std::uint64_t{computation.from} << 32U) | computation.to;
}

}  // namespace

Time Runtime::duration_of(Rank rank, double operations) {
  if (!(operations >= 0 && operations < 1e100)) {
    throw ProgramError(fmt::format("it computes {} operations", operations));
  }
  if (operations == 0) {
    return 0;
  }
  const Time each = engine_.operation_time(machine_.node_of(rank));
  if (std::isnan(each)) {
    throw InputError(
        "t_c: this run computes and its costs have units, so give t_c with one, such as \"1ns\", "
        "or \"speed\": \"10Gflops\"");
  }
  return operations * each;
}

void Runtime::post_computation(Rank rank, double operations, std::uint32_t processor,
                               Listener listener) {
  if (observed_) {
    note_post({.kind = Posting::Kind::compute,
               .node = rank,
               .peer = processor,
               .amount = operations,
               .batch = listener.batch,
               .ticket = listener.ticket});
  }
  Process& process = processes_[rank];
  const ActivityId id = activities_.acquire();
  Activity& computation = activities_[id];
  computation.path = process.path;
  computation.from = rank;
  computation.to = processor;
  computation.amount = operations;
  computation.flags = Activity::computation;
  if (listener.batch != nullptr) {
    computation.flags |= Activity::send_in_batch;
    listeners_[id].sender = listener;
  }
  if (observed_) {
    events_[id] = {.node = rank,
                   .peer = rank,
                   .amount = operations,
                   .step = process.steps + 1,
                   .posted = now_,
                   .receive_posted = std::nullopt,
                   .spent = {}};
  }
  // A node that blocks on its only computation needs no queue.
  if (listener.batch != nullptr || process.posted_computations > 0) {
    computation.flags |= Activity::on_processor;
    ++process.posted_computations;
    const auto [queue, was_idle] = processors_.try_emplace(processor_key(computation));
    if (!was_idle) {
      queue->second.push_back(id);
      return;
    }
  }
  if (!start_computation(id)) {
    end_computation(id);
  }
}

bool Runtime::start_computation(ActivityId id) {
  Activity& computation = activities_[id];
  const Rank rank = computation.from;
  double operations = computation.amount;
  if (machine_.jitter.compute > 0) {
    operations *= jitter(rank, machine_.jitter.compute);
  }
  if (const auto slow = machine_.slow_nodes.find(machine_.node_of(rank));
      slow != machine_.slow_nodes.end()) {
    operations *= slow->second;
  }
  const Time duration = duration_of(rank, operations);
  computation.path.spent.compute += duration;
  computation.due = now_ + duration;
  ++under_way_;
  if (observed_) {
    events_[id].start = now_;
    events_[id].spent.compute = duration;
  }
  if (duration == 0) {
    return false;
  }
  if (computation.to == 0) {
    engine_.start_computation(id, machine_.node_of(rank), operations);
  } else {
    // An engine's node has one processor, so the others are plain delays.
    delays_.schedule(computation.due, id);
  }
  return true;
}

void Runtime::end_computation(ActivityId id) {
  // The loop goes on through the queued computations that take no time.
  while (id != no_slot) {
    Activity& computation = activities_[id];
    // Only a host whose speed follows a profile is late or early.
    if (const Time late = now_ - computation.due; std::abs(late) > 4 * instant_tolerance * now_) {
      computation.path.spent.compute += late;
      if (observed_) {
        events_[id].spent.compute += late;
      }
    }
    if (observed_ && computation.amount > 0) {
      report(id, 0);
    }
    --under_way_;
    tell_sender(id);
    activities_.release(id);
    id = computation.is(Activity::on_processor) ? start_next_computation(computation) : no_slot;
  }
}

ActivityId Runtime::start_next_computation(const Activity& ended) {
  --processes_[ended.from].posted_computations;
  const auto queue = processors_.find(processor_key(ended));
  if (queue->second.empty()) {
    processors_.erase(queue);
    return no_slot;
  }
  const ActivityId next = queue->second.front();
  queue->second.pop_front();
  activities_[next].path = ended.path;
  return start_computation(next) ? no_slot : next;
}

Wait Node::compute(double operations) const {
  Runtime::Process& process = runtime_->processes_[self()];
  Sleeper& sleeper = process.sleeper;
  if (runtime_->computing_is_free_ && operations >= 0 && process.posted_computations == 0) {
    return {&sleeper};
  }
  ++sleeper.blockers;
  runtime_->post_computation(self(), operations, 0, {});
  if (runtime_->observed_) {
    runtime_->note_block(self());
  }
  return {&sleeper};
}

Ticket Batch::compute(double operations, std::uint32_t processor) {
  constexpr std::uint32_t processors = 1U << 16U;
  if (processor >= processors) {
    throw ProgramError(
        fmt::format("it computes on processor {}; a node has {}", processor, processors));
  }
  const Ticket ticket = issue_ticket();
  node_.runtime_->post_computation(node_.self(), operations, processor,
                                   {.batch = this, .ticket = ticket});
  return ticket;
}

}  // namespace isocube
