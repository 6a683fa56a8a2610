#include <fmt/core.h>

#include "tests/support/support.hpp"

namespace isocube::test {

TEST_CASE("a shipped scenario runs by name from any folder, unless a file there has the name") {
  const Scratch scratch;
  const auto run = [&](const char* name) {
    return shell(fmt::format("cd '{}' && isocube run {}", scratch.path(), name));
  };
  CHECK(contains(run("two-messages").out, "Two messages that share"));
  // Its schedule is found beside it.
  CHECK(contains(run("examples/goal").out, "read from a GOAL schedule"));
  CHECK(contains(run("two-mesages").err, "two-messages"));
  CHECK(contains(run("two-messages.json").err, "two-messages.json: cannot be read"));

  // A folder of results is not in the way.
  scratch.write("two-messages/results.json", "{}");
  CHECK(run("two-messages").status == 0);
  scratch.write("fft", R"({"title": "Mine", "algorithm": "fft-transpose", "p": 2, "n": 4})");
  CHECK(run("fft").out.starts_with("Mine"));
}

}  // namespace isocube::test
