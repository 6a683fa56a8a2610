#include <fmt/core.h>

#include <isocube.hpp>

#include "tests/support/support.hpp"

namespace isocube::test {
namespace {

/// Node 2 goes wrong in its third step.
Task misuse(Node node, const Problem& problem) {
  co_await node.end_step();
  co_await node.end_step();
  const std::string& fault = problem.text("fault");
  if (node.rank() == 1 && fault == "long") {
    co_await node.receive(2, words(4));
  }
  if (node.rank() != 2) {
    co_return;
  }
  if (fault == "rank") {
    co_await node.send(node.count(), words(1));
  } else if (fault == "long") {
    co_await node.send(1, words(5));
  } else if (fault == "throw") {
    co_await node.compute(1);
    throw std::domain_error("the matrix is singular");
  } else if (fault == "batch") {
    Batch batch(node);
    batch.send(1, words(1));
  } else if (fault == "await") {
    static_cast<void>(node.send(1, words(1)));
  } else {
    co_await node.receive(3, words(1));
  }
}

}  // namespace

TEST_CASE("a user's misuse of the runtime names the node and the step, on both engines") {
  Catalogue own = built_in_catalogue();
  own.add(Algorithm{.name = "own",
                    .default_n = "1",
                    .parameters = {{.name = "fault", .kind = Parameter::Kind::text}},
                    .data = Algorithm::Data::none,
                    .program = program_from(misuse)});
  const auto [fault, message] = GENERATE(table<const char*, const char*>({
      {"rank", "node 2, step 3: it sends to rank 4, which is out of range"},
      {"long", "node 2, step 3: the message of 5 words from node 2 is longer than its receive"},
      {"throw", "node 2, step 3: the matrix is singular"},
      {"batch", "node 2, step 3: 1 posted transfers or computations were left unfinished"},
      {"await", "node 2, step 3: it ended with an operation left unfinished"},
      {"deadlock", "node 2 (step 3) waits to receive from node 3"},
  }));
  for (const char* engine : {"native", "simgrid"}) {
    const Value run = attempt(
        fmt::format("{{'algorithm': 'own', 'fault': '{}', 'p': 4, 'engine': '{}'}}", fault, engine),
        own);
    CHECK(contains(to_text(run["error"]), message));
  }
}

}  // namespace isocube::test
