#include "sim/model/json.hpp"
#include "tools/cli/commands.hpp"
#include "tools/output/schema.hpp"

namespace isocube {

int schema_command(const Catalogue& catalogue) {
  print(to_json(scenario_schema(catalogue), 1) + "\n");
  return status_ok;
}

}  // namespace isocube
