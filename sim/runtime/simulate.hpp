#pragma once

#include <functional>
#include <vector>

#include "sim/model/engine.hpp"
#include "sim/model/machine.hpp"
#include "sim/runtime/observer.hpp"

namespace isocube {

using Actor = std::function<Task(Node)>;

struct SimulationOptions {
  /// Whether buffers have storage and messages carry it.
  bool data = false;
  std::vector<Observer*> observers{};
  /// Called with the number of messages so far, every few hundred thousand.
  std::function<void(Count)> heartbeat{};
};

struct Totals {
  /// When the last node ended.
  Time time = 0;
  Count messages = 0;
  Words words = 0;
  /// The most steps that a node marked.
  std::uint32_t steps = 0;
  /// Along the critical path.
  Breakdown breakdown;
  /// The last event of that path, in an observed run.
  EventId last_event = 0;
};

/// Runs `actor` on every rank of the machine. Throws ProgramError for a deadlock or a misuse,
/// and Unrunnable once the machine's budget of messages is spent.
Totals simulate(const Machine& machine, Engine& engine, const Actor& actor,
                const SimulationOptions& options = {});

}  // namespace isocube
