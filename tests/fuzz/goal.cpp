#include <algorithm>

#include "algorithms/custom/goal_schedule.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace isocube {
namespace {

/// A run relies on every dependency staying within its rank, and on the counts agreeing.
void read(std::string_view text) {
  const GoalSchedule schedule = parse_goal(text);
  std::vector<std::uint32_t> prerequisites(schedule.operations.size());
  for (Rank rank = 0; rank < schedule.ranks(); ++rank) {
    const GoalSchedule::Index first = schedule.first_of_rank[rank];
    const GoalSchedule::Index end = schedule.first_of_rank[rank + 1];
    for (GoalSchedule::Index index = first; index < end; ++index) {
      for (const GoalSchedule::Dependent dependent : schedule.dependents_of(index)) {
        if (dependent.operation < first || dependent.operation >= end) {
          throw std::logic_error("a dependency leaves its rank");
        }
        ++prerequisites[dependent.operation];
      }
    }
  }
  if (!std::ranges::equal(prerequisites, schedule.operations, {}, {},
                          &GoalSchedule::Operation::prerequisites)) {
    throw std::logic_error("the counts of prerequisites are wrong");
  }
}

}  // namespace
}  // namespace isocube

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return isocube::fuzz(isocube::read, bytes, size);
}
