#include "sim/model/topology.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace isocube {

std::vector<LinkId> Topology::links_between(Rank from, Rank to) const {
  // Kept between calls: the longest route of a large ring is far longer than most.
  thread_local std::vector<LinkId> room;
  room.resize(std::max<std::size_t>(room.size(), longest_route()));
  return {room.begin(), room.begin() + route(from, to, room.data())};
}

Link Topology::used_link(LinkId id) const {
  const std::optional<Link> found = link(id);
  if (!found) {
    throw std::logic_error(fmt::format("a route uses link {}, which does not exist", id));
  }
  return *found;
}

RouteSummary Topology::summary(Rank from, Rank to) const {
  RouteSummary summary{.width = never};
  for (const LinkId id : links_between(from, to)) {
    const Link hop = used_link(id);
    ++summary.hops;
    summary.usual_hops += hop.latency ? 0 : 1;
    summary.own_latency += hop.latency.value_or(0);
    summary.width = std::min(summary.width, hop.width);
  }
  return summary;
}

std::string Topology::vertex_name(Vertex vertex) const {
  return vertex < nodes() ? std::to_string(vertex) : fmt::format("s{}", vertex - nodes());
}

std::string Topology::link_name(LinkId id) const {
  const Link named = used_link(id);
  return vertex_name(named.from) + ">" + vertex_name(named.to);
}

}  // namespace isocube
