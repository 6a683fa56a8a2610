#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/model/engine.hpp"
#include "sim/model/machine.hpp"

namespace isocube {

/// What the module that links SimGrid offers. SimGrid holds one platform for the life of a
/// process and may abort it, so a process makes one of these calls, and is a child made for it.
struct SimgridModule {
  /// The names of a file's hosts.
  std::vector<std::string> (*list_hosts)(const std::string& path);
  std::unique_ptr<Engine> (*open)(const Machine& machine, const PlatformFile& file);
};

/// The name under which the module exports a `const SimgridModule`.
inline constexpr const char* simgrid_module_symbol = "isocube_simgrid_module";

/// In a file that isocube wrote, a link this wide only joins a zone together. It is not a hop.
inline constexpr double connector_bandwidth = 1e300;

/// The property of a link whose latency is its own, and not t_h.
inline constexpr const char* own_latency_property = "isocube:own_latency";

/// Begins the line that the module writes to standard error if SimGrid aborts in a file.
inline constexpr std::string_view aborted_at_line = "isocube: aborted at line ";

}  // namespace isocube
