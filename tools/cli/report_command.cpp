#include "tools/cli/commands.hpp"

namespace isocube {

int report_command(const ReportArguments&) { throw InputError("report is not available yet"); }

}  // namespace isocube
