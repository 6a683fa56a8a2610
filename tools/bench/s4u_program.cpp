// The peer: a workload as one would write it for SimGrid by hand, with an actor for each rank.
// Takes the workload's number and a platform file, and prints the simulated time.
#include <cstdio>
#include <string>

#include "sim/engines/simgrid/module/versions.hpp"
#include "tools/bench/workloads.hpp"

namespace sg = simgrid::s4u;
using isocube::bench::Pattern;
using isocube::bench::Workload;

namespace {

std::vector<sg::Mailbox*> mailboxes;

/// Ranks that drift apart need a mailbox for each step, and the others are quicker without.
unsigned mailboxes_per_rank(const Workload& workload) {
  return workload.pattern == Pattern::random_shifts ? workload.steps : 1;
}

void run_rank(const Workload& workload, unsigned rank) {
  const unsigned each = mailboxes_per_rank(workload);
  static int token = 0;
  for (unsigned step = 0; step < workload.steps; ++step) {
    sg::this_actor::sleep_for(isocube::bench::startup);
    const sg::CommPtr sending =
        mailboxes[workload.receiver(rank, step) * each + step % each]->put_async(
            &token, workload.words(rank, step));
    mailboxes[rank * each + step % each]->get<int>();
    sending->wait();
  }
}

}  // namespace

int main(int argc, char** argv) {
  sg::Engine engine(&argc, argv);
  const Workload& workload = isocube::bench::workloads.at(std::stoul(argv[1]));
  for (const char* option : {"network/model:CM02", "network/crosstraffic:0",
                             "contexts/guard-size:0", "contexts/stack-size:32"}) {
    sg::Engine::set_config(option);
  }
  engine.load_platform(argv[2]);
  for (unsigned number = 0; number < workload.p * mailboxes_per_rank(workload); ++number) {
    mailboxes.push_back(sg::Mailbox::by_name(std::to_string(number)));
  }
  for (unsigned rank = 0; rank < workload.p; ++rank) {
    // The 32x32 mesh is one corner of a 63x63 torus.
    const unsigned host = workload.topology == "mesh" ? rank / 32 * 63 + rank % 32 : rank;
    sg::Host* where = engine.host_by_name("node-" + std::to_string(host));
    isocube::versions::add_actor(*where, [&workload, rank] { run_rank(workload, rank); });
  }
  engine.run();
  std::printf("%.17g\n", sg::Engine::get_clock());
}
