#include <fmt/core.h>

#include "tools/bench/bench.hpp"

namespace isocube::bench {

void measure_scale(const Setup& setup) {
  fmt::print("Binary exchange on a hypercube\n");
  double first_cost = 0;
  for (const unsigned bits : {14U, 20U, 24U}) {
    const Workload workload{"", Pattern::binary_exchange, "hypercube", 1U << bits, bits};
    const Timing timing = time_isocube(setup, scenario_of(workload));
    const double cost = timing.seconds / timing.first_run()["messages"].number();
    first_cost = first_cost == 0 ? cost : first_cost;
    fmt::print(
        "  p = 2^{}: {:>7.3f} s, {:>6.0f} MB, {:>4.0f} bytes a node, {:>4.0f} ns a message ({:.2f} "
        "times the first)\n",
        bits, timing.seconds, timing.megabytes, timing.megabytes * 1e6 / workload.p, cost * 1e9,
        cost / first_cost);
  }
}

}  // namespace isocube::bench
