#include "tools/cli/commands.hpp"

namespace isocube {

int goal_command(const Catalogue&, const ScenarioArguments&) {
  throw InputError("goal is not available yet");
}

}  // namespace isocube
