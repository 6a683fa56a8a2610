#include "sim/engines/native/fair_share.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "tests/support/support.hpp"

namespace isocube::test {
namespace {

using Route = std::vector<std::size_t>;

/// Raises all flows together, and freezes those of each link as it fills.
std::map<FairShare::FlowSlot, double> water_filling(std::vector<double> spare,
                                                    std::map<FairShare::FlowSlot, Route> rising) {
  std::map<FairShare::FlowSlot, double> rates;
  while (!rising.empty()) {
    std::vector<double> users(spare.size());
    for (const auto& [flow, route] : rising) {
      for (const std::size_t link : route) {
        ++users[link];
      }
    }
    std::size_t fullest = rising.begin()->second[0];
    for (std::size_t link = 0; link < spare.size(); ++link) {
      fullest = users[link] > 0 && spare[link] / users[link] < spare[fullest] / users[fullest]
                    ? link
                    : fullest;
    }
    const double level = spare[fullest] / users[fullest];
    std::erase_if(rising, [&](const auto& flow) {
      const bool is_frozen = std::ranges::count(flow.second, fullest) > 0;
      for (const std::size_t link : is_frozen ? flow.second : Route()) {
        spare[link] -= level;
        rates[flow.first] = level;
      }
      return is_frozen;
    });
  }
  return rates;
}

/// A solver with the bookkeeping that its engine would do.
class Network {
 public:
  explicit Network(std::vector<double> capacities)
      : capacities_(std::move(capacities)), slots_(capacities_.size(), no_slot) {}

  void add(Random& random) {
    std::set<std::size_t> links;
    for (Count hop = random.below(5); hop < 5; ++hop) {
      links.insert(random.below(capacities_.size()));
    }
    std::vector<FairShare::LinkSlot> route;
    for (const std::size_t link : links) {
      slots_[link] = slots_[link] == no_slot ? solver_.open_link(capacities_[link]) : slots_[link];
      route.push_back(slots_[link]);
    }
    routes_[solver_.add_flow(route)] = Route(links.begin(), links.end());
  }

  void remove(Count count, Random& random) {
    std::vector<FairShare::FlowSlot> flows;
    while (flows.size() < count && !routes_.empty()) {
      const auto flow =
          std::next(routes_.begin(), static_cast<std::ptrdiff_t>(random.below(routes_.size())));
      reported_.erase(flows.emplace_back(flow->first));
      routes_.erase(flow);
    }
    for (const FairShare::LinkSlot slot : solver_.remove_flows(flows)) {
      std::ranges::replace(slots_, slot, no_slot);
    }
  }

  /// The largest relative error in the rates that the solver has reported.
  double rebalance() {
    for (const FairShare::FlowSlot flow : solver_.rebalance()) {
      reported_[flow] = solver_.rate(flow);
    }
    double worst = 0;
    for (const auto& [flow, rate] : water_filling(capacities_, routes_)) {
      worst = std::max(worst, std::abs(reported_[flow] / rate - 1));
    }
    return worst;
  }

 private:
  std::vector<double> capacities_;
  std::vector<FairShare::LinkSlot> slots_;
  FairShare solver_;
  std::map<FairShare::FlowSlot, Route> routes_;
  std::map<FairShare::FlowSlot, double> reported_;
};

}  // namespace

TEST_CASE("the incremental solver agrees with plain water-filling as flows come and go") {
  Random random(11);
  for (unsigned trial = 0; trial < trials(60); ++trial) {
    // Equal capacities make ties, and the others span six orders of magnitude.
    std::vector<double> capacities(2 + random.below(30), 1);
    for (double& capacity : capacities) {
      capacity = trial % 3 == 0 ? 1 : std::pow(trial % 3 == 1 ? 2 : 1000, random.signed_fraction());
    }
    Network network(capacities);
    for (int change = 0; change < 60; ++change) {
      network.remove(change == 30 ? 1000 : random.below(4), random);
      for (Count left = random.below(change % 30 == 0 ? 30 : 4); left > 0; --left) {
        network.add(random);
      }
      INFO("trial " << trial << ", change " << change);
      REQUIRE(network.rebalance() < 1e-10);
    }
  }
}

}  // namespace isocube::test
