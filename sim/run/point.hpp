#pragma once

#include "sim/run/catalogue.hpp"

namespace isocube {

enum class EngineKind : std::uint8_t { native, simgrid };

/// One run, with every value decided.
struct Point {
  const Catalogue* catalogue = nullptr;
  const Algorithm* algorithm = nullptr;
  /// Its `settings` are the run's inputs as its result shows them.
  Problem problem;
  Machine machine;
  EngineKind engine = EngineKind::native;
  bool in_seconds = false;
  /// Why it cannot run. Then only the settings are to be relied on.
  std::optional<std::string> skipped;
};

}  // namespace isocube
