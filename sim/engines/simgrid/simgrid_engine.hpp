#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/model/engine.hpp"
#include "sim/model/machine.hpp"

namespace isocube {

// SimGrid holds one platform for the life of a process, and aborts on some files. So each of the
// first two calls belongs in a child process of its own.

/// The reference engine, on the machine's platform file, or else on the file that
/// `isocube platform` writes for its topology. The machine must outlive the engine.
std::unique_ptr<Engine> make_simgrid_engine(const Machine& machine);

/// The hosts of a platform file, in natural order.
std::vector<std::string> list_simgrid_hosts(const std::string& path);

/// Why SimGrid stopped, in one line, from what its process wrote to standard error.
std::string simgrid_reason(std::string_view log);

}  // namespace isocube
