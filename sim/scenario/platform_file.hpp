#pragma once

#include "sim/run/catalogue.hpp"

namespace isocube {

/// A SimGrid platform file, as far as a scenario needs to know it.
struct LoadedPlatform {
  std::vector<std::string> hosts;
  /// For a file that isocube wrote.
  std::optional<ZoneStyle> usual;
  /// The scenario keys that such a file records.
  Value settings = Value::Object();
  /// Its network, before any slow links, if nobody has edited its hosts, links or routes.
  std::shared_ptr<const Topology> topology;
  /// That network as a scenario would name it.
  Value entry;
  bool needs_single_ports = false;
};

/// Throws InputError, naming the file.
LoadedPlatform load_platform_file(const std::string& path, const Catalogue& catalogue);

/// Gives a machine its file, and the file's topology if `parameters` leave the network as it is.
void use_platform_file(const LoadedPlatform& loaded, const Value& parameters, Machine& machine);

/// The file that `isocube platform` writes. `recorded` has the platform, p, costs and slow parts.
std::string platform_file_text(const Machine& machine, const Value& recorded);

}  // namespace isocube
