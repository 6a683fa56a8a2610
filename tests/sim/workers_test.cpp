#include "sim/run/workers.hpp"

#include <csignal>

#include "tests/support/support.hpp"

namespace isocube::test {

TEST_CASE("in a sweep, a worker that dies costs only its own task") {
  Value::List results(50);
  run_forked({.tasks = results.size(),
              .jobs = 3,
              .work = [](Count task) -> Value {
                return task % 20 == 7 ? std::raise(SIGKILL) : task * task;
              },
              .deliver = [&](Count task, Value result) { results[task] = std::move(result); },
              .on_crash = [](Count, const std::string& cause) { return cause; }});
  for (Count task = 0; task < results.size(); ++task) {
    CHECK((task % 20 == 7 ? contains(results[task].text(), "killed")
                          : results[task] == Value(task * task)));
  }
}

TEST_CASE("a child's result and its error reach the parent of a sweep whole") {
  Value value = json("{'a': [1.5, null, true, false, 'text'], 'b': {}}");
  value.set("long", std::string(3'000'000, 'x'));
  CHECK((run_in_child([&] { return value; }) == value));
  CHECK_THROWS_AS(run_in_child([]() -> Value { throw Unrunnable("no"); }), Unrunnable);
}

}  // namespace isocube::test
