#include "tools/cli/commands.hpp"

namespace isocube {

int schema_command(const Catalogue&) { throw InputError("schema is not available yet"); }

}  // namespace isocube
