#pragma once

#include "tests/support/support.hpp"

namespace isocube::test {

/// A verified run of an algorithm entry on a hypercube, with its table of steps.
inline Value run_steps(const std::string& algorithm, const Value& input) {
  const Value scenario = Value::Object{
      {"algorithm", json(algorithm)}, {"platform", "hypercube"}, {"input", input}, {"steps", true}};
  INFO(scenario);
  Value run = run_all(scenario).at(0);
  REQUIRE(run["verified"] == Value(true));
  REQUIRE(run["formula"]["verdict"] == Value("match"));
  return run;
}

inline Value numbers_below(Count bound) {
  Value::List numbers;
  for (Count number = 0; number < bound; ++number) {
    numbers.emplace_back(number);
  }
  return numbers;
}

/// The bits in which the two ends of a message of the table of steps differ.
inline Rank bits_crossed(const Value& message) {
  return static_cast<Rank>(message.list()[0].number()) ^
         static_cast<Rank>(message.list()[1].number());
}

}  // namespace isocube::test
