#pragma once

#include <array>

#include "sim/run/algorithm.hpp"

namespace isocube {

using Vector = std::array<double, 3>;

/// What has been summed for one particle so far.
struct Result {
  Vector force{};
  /// The sum of the marks of those it has met, which shows a pair left out or taken twice.
  std::uint64_t met = 0;

  void add(const Result& other);
};

struct Particle {
  Vector position{};
  double mass = 1;
  /// A random number that tells it from the others.
  std::uint64_t mark = 0;
  Result result{};
};

/// Newton's attraction with G = 1, added to the results of the targets only.
void act_on(View<Particle> targets, View<Particle> sources);
/// The same for both, by one evaluation of each pair.
void act_between(View<Particle> ones, View<Particle> others);
void act_within(View<Particle> particles);

/// Adds the results of `copies` to those of the same particles in `particles`.
void add_results(View<Particle> particles, View<Particle> copies);

/// Reads `input`, or if that is null scatters the particles over the unit cube.
void read_particles(const Value& input, std::uint64_t seed, View<Particle> particles);

/// Whether each particle has met every other once, and has the force that a direct sum gives.
bool has_right_forces(View<Particle> particles);

}  // namespace isocube
