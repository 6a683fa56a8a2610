#include "tools/cli/commands.hpp"

namespace isocube {

int serve_command(const Catalogue&, const ServeArguments&) {
  throw InputError("serve is not available yet");
}

}  // namespace isocube
