#include "sim/run/algorithm.hpp"

namespace isocube {
namespace {

class ActorProgram final : public Program {
 public:
  ActorProgram(Problem problem, Task (*actor)(Node, const Problem&))
      : problem_(std::move(problem)), actor_(actor) {}
  Task actor(Node node) override { return actor_(node, problem_); }

 private:
  Problem problem_;
  Task (*actor_)(Node, const Problem&);
};

}  // namespace

std::function<std::unique_ptr<Program>(const Problem&)> program_from(
    Task (*actor)(Node, const Problem&)) {
  return [actor](const Problem& problem) { return std::make_unique<ActorProgram>(problem, actor); };
}

Value Program::output(Rank p) const {
  Value::List held;
  held.reserve(p);
  for (Rank rank = 0; rank < p; ++rank) {
    held.push_back(holds(rank));
  }
  return held;
}

}  // namespace isocube
