#pragma once

#include <map>
#include <memory>

#include "sim/model/topology.hpp"

namespace isocube {

/// `base` with some links slower by the given factors; routes stay as they were. "3-7" names both
/// directions of a link and "3>7" one. Throws Unrunnable for a name that is no link.
std::shared_ptr<const Topology> with_slow_links(std::shared_ptr<const Topology> base,
                                                const std::map<std::string, double>& slowdowns);

}  // namespace isocube
