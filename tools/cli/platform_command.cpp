#include <fmt/core.h>

#include "sim/scenario/resolver.hpp"
#include "sim/scenario/sweep.hpp"
#include "tools/cli/commands.hpp"

namespace isocube {

int platform_command(const Catalogue& catalogue, const PlatformArguments& arguments) {
  const Sweep sweep(arguments.scenario.read(), catalogue);
  const auto [point, recorded] = Resolver(catalogue).resolve_machine(sweep.settings(0));
  print(platform_file_text(point.machine, recorded));
  return status_ok;
}

}  // namespace isocube
