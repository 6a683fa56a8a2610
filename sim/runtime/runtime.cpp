#include "sim/runtime/runtime.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace isocube {

Runtime::Runtime(const Machine& machine, Engine& engine, const SimulationOptions& options)
    : machine_(machine),
      engine_(engine),
      options_(options),
      observed_(!options.observers.empty()),
      data_(options.data),
      single_ports_(machine.ports == Ports::single),
      relayed_(machine.switching == Switching::store_and_forward),
      computing_is_free_(machine.costs.t_c == 0.0 && !observed_ && machine.jitter.compute == 0),
      eager_words_(machine.eager_words.value_or(-1)),
      is_plain_(!observed_ && !data_ && !relayed_ && !machine.eager_words &&
                machine.placement.empty() && machine.jitter.startup == 0),
      steps_matter_(observed_ || machine.lockstep),
      unfinished_(machine.p),
      processes_(machine.p),
      tasks_(machine.p),
      ready_(machine.p),
      mailboxes_(machine.p, activities_),
      ports_(single_ports_ ? machine.p : 0, activities_) {
  // Address space only, until it is used. Growing by copying would touch half as much again.
  activities_.reserve(std::size_t{machine.p} + machine.p / 2);
  if (machine.jitter.compute > 0 || machine.jitter.startup > 0) {
    for (Rank rank = 0; rank < machine.p; ++rank) {
      noise_.emplace_back(machine.jitter.seed, rank);
    }
  }
}

Runtime::~Runtime() {
  running_ = false;
  tasks_.clear();
}

[[gnu::always_inline]] inline void Runtime::resume(Rank rank) {
  last_resumed_ = rank;
  Sleeper& actor = sleeper(rank);
  try {
    std::exchange(actor.handle, {}).resume();
    if (!actor.handle) {
      end_node(rank);
    }
  } catch (...) {
    rethrow_located(rank);
  }
}

Totals Runtime::run(const Actor& actor) {
  running_ = true;
  const Group everyone{.first = 0, .stride = 1, .count = machine_.p};
  for (Rank rank = 0; rank < machine_.p; ++rank) {
    tasks_[rank] = actor(Node(*this, everyone, rank));
    sleeper(rank).handle = tasks_[rank].handle_;
    resume(rank);
  }
  for (settle_instant(); under_way_ > 0; settle_instant()) {
    advance();
  }
  if (unfinished_ > 0 || activities_.in_use() > 0) {
    throw ProgramError(describe_stall());
  }
  return totals_;
}

/// Whatever takes no time can release more, so the phases repeat until nothing is left to do.
void Runtime::settle_instant() {
  for (;;) {
    if (!ready_.empty()) {
      ready_.drain([this](Rank rank) { resume(rank); });
      ++instant_;
    } else if (!at_barrier_.empty() && at_barrier_.size() == unfinished_) {
      release_barrier();
    } else if (locks_.has_news()) {
      for (const auto& [rank, after] : locks_.grant(now_)) {
        processes_[rank].path = after.value_or(processes_[rank].path);
        wake(rank);
      }
    } else if (!matched_.empty() || ports_.has_freed_queue()) {
      start_matched();
    } else {
      return;
    }
  }
}

void Runtime::advance() {
  ++instant_;
  now_ = engine_.advance(delays_.next_time(), finished_);
  delays_.take_due(now_, delayed_);
  handle_due();
}

/// What is not the actor's own fault goes on as it is.
void Runtime::rethrow_located(Rank rank) const {
  const auto located = [&](std::string_view what) {
    return ProgramError(
        fmt::format("node {}, step {}: {}", rank, processes_[rank].steps + 1, what));
  };
  try {
    throw;
  } catch (const Unrunnable&) {
    throw;
  } catch (const InputError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::system_error&) {
    throw;
  } catch (const std::exception& error) {
    throw located(error.what());
  } catch (...) {
    throw located("the actor threw something that is not a std::exception");
  }
}

void Runtime::end_node(Rank rank) {
  const Process& process = processes_[rank];
  if (process.sleeper.blockers > 0) {
    throw ProgramError("it ended with an operation left unfinished; a co_await is missing");
  }
  tasks_[rank] = Task();
  --unfinished_;
  totals_.time = now_;
  totals_.steps = std::max(totals_.steps, process.steps);
  totals_.breakdown = process.path.spent;
  totals_.last_event = process.path.last;
  for (Observer* observer : options_.observers) {
    observer->on_node_end(rank, now_);
  }
}

void Runtime::wake(Rank rank) {
  if (--sleeper(rank).blockers == 0) {
    ready_.insert(rank);
  }
}

void Runtime::release_barrier() {
  const Path path = processes_[last_resumed_].path;
  for (const Rank rank : at_barrier_) {
    processes_[rank].path = path;
    wake(rank);
  }
  at_barrier_.clear();
}

[[gnu::noinline]] Wait Runtime::mark_step(Rank rank) {
  for (Observer* observer : options_.observers) {
    observer->on_step_end(rank, processes_[rank].steps, now_);
  }
  if (machine_.lockstep) {
    ++sleeper(rank).blockers;
    at_barrier_.push_back(rank);
  }
  return {&sleeper(rank)};
}

double Runtime::jitter(Rank rank, double amount) { return 1 + amount * noise_[rank].fraction(); }

void Runtime::finish_in_batch(Rank rank, Listener listener, const Activity& activity,
                              std::uint32_t order) {
  Batch& batch = *listener.batch;
  const bool was_satisfied = batch.is_satisfied();
  const Arrival arrival{.source = activity.from, .words = activity.amount};
  if (batch.finish({.ticket = listener.ticket, .arrival = arrival})) {
    inherit(processes_[rank], activity.path, order);
    if (!was_satisfied && batch.is_satisfied()) {
      wake(rank);
    }
  }
}

void Runtime::report(ActivityId id, Time contention) {
  Event& event = events_[id];
  event.id = ++last_event_;
  event.cause = std::exchange(activities_[id].path.last, event.id);
  event.end = now_;
  event.spent.contention = contention;
  for (Observer* observer : options_.observers) {
    observer->on_event(event);
  }
}

void Runtime::note_post(const Posting& posting) {
  for (Observer* observer : options_.observers) {
    observer->on_post(posting);
  }
}

void Runtime::note_block(Rank rank) {
  for (Observer* observer : options_.observers) {
    observer->on_block(rank);
  }
}

void Runtime::note_awaited(Rank rank, const Batch& batch, Ticket ticket) {
  for (Observer* observer : options_.observers) {
    observer->on_awaited(rank, batch, ticket);
  }
}

bool Node::has_data() const { return runtime_->data_; }

Time Node::now() const { return runtime_->now_; }

Wait Node::end_step() const {
  Runtime::Process& process = runtime_->processes_[self()];
  ++process.steps;
  return runtime_->steps_matter_ ? runtime_->mark_step(self()) : Wait{&process.sleeper};
}

Task sit_out(Node node, Count steps) {
  Runtime& runtime = *node.runtime_;
  if (steps > 1 && !runtime.machine_.lockstep &&
      std::ranges::none_of(runtime.options_.observers, &Observer::needs_idle_steps)) {
    runtime.processes_[node.self()].steps +=
        static_cast<std::uint32_t>(std::exchange(steps, 1) - 1);
  }
  for (; steps > 0; --steps) {
    co_await node.end_step();
  }
}

Wait Node::lock(std::uint32_t number) const {
  runtime_->locks_.request(number, self(), now());
  Sleeper& sleeper = runtime_->sleeper(self());
  ++sleeper.blockers;
  return {&sleeper};
}

void Node::unlock(std::uint32_t number) const {
  runtime_->locks_.release(number, self(), runtime_->processes_[self()].path);
}

Totals simulate(const Machine& machine, Engine& engine, const Actor& actor,
                const SimulationOptions& options) {
  return Runtime(machine, engine, options).run(actor);
}

}  // namespace isocube
