#include "sim/trace/step_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace isocube {
namespace {

std::size_t leaves_of(const Value& value) {
  std::size_t leaves = 1;
  if (value.is_list()) {
    for (const Value& item : value.list()) {
      leaves += leaves_of(item);
    }
  } else if (value.is_object()) {
    for (const auto& member : value.members()) {
      leaves += leaves_of(member.second);
    }
  }
  return leaves;
}

class StepTable final : public Recorder {
 public:
  StepTable(Rank nodes, std::function<Value(Rank)> holds)
      : nodes_(nodes), holds_(std::move(holds)) {
    for (Rank rank = 0; rank < nodes; ++rank) {
      on_step_end(rank, 0, 0);
    }
  }

  void on_step_end(Rank node, std::uint32_t step, Time now) override {
    Step& row = row_of(step);
    row.holds[node] = holds_(node);
    row.end = now;
    spend(leaves_of(row.holds[node]));
  }

  bool needs_idle_steps() const override { return true; }

  void on_event(const Event& event) override {
    if (event.is_transfer) {
      row_of(event.step).messages.emplace_back(event.node, event.peer, event.amount);
      spend(1);
    }
  }

  void conclude(const Totals& /*totals*/, Value& run) override {
    Value::List rows;
    for (Step& step : steps_) {
      std::ranges::sort(step.messages);
      Value::List messages;
      for (const auto& [from, to, length] : step.messages) {
        messages.emplace_back(Value::List{from, to, length});
      }
      rows.emplace_back(Value::Object{{"step", rows.size()},
                                      {"end", step.end},
                                      {"holds", std::move(step.holds)},
                                      {"messages", std::move(messages)}});
    }
    run.set("states", std::move(rows));
  }

 private:
  struct Step {
    Value::List holds;
    std::vector<std::tuple<Rank, Rank, Words>> messages;
    Time end = 0;
  };

  Step& row_of(std::uint32_t step) {
    while (steps_.size() <= step) {
      spend(nodes_);
      steps_.emplace_back().holds.resize(nodes_);
    }
    return steps_[step];
  }

  void spend(std::size_t values) {
    values_ += values;
    if (values_ > limits::step_values) {
      throw Unrunnable(fmt::format("steps: the table would hold more than {} values; lower p or n",
                                   limits::step_values));
    }
  }

  Rank nodes_;
  std::function<Value(Rank)> holds_;
  std::vector<Step> steps_;
  std::size_t values_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> record_steps(Rank nodes, std::function<Value(Rank)> holds) {
  return std::make_unique<StepTable>(nodes, std::move(holds));
}

}  // namespace isocube
