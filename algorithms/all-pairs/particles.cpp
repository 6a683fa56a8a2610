#include "algorithms/all-pairs/particles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "algorithms/common/items.hpp"

namespace isocube {
namespace {

/// Between these bounds no force overflows. Particles that are nearer count as one point, and do
/// not attract each other.
constexpr double largest_value = 1e50;
constexpr double least_distance = 1e-50;

Vector pull(const Particle& on, const Particle& by) {
  const Vector apart{by.position[0] - on.position[0], by.position[1] - on.position[1],
                     by.position[2] - on.position[2]};
  const double square = apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2];
  const double scale = square < least_distance * least_distance
                           ? 0
                           : on.mass * by.mass / (square * std::sqrt(square));
  return {scale * apart[0], scale * apart[1], scale * apart[2]};
}

void read_particle(const Value& written, Count position, Particle& particle) {
  const Value::List numbers = written.is_list() ? written.list() : Value::List{written};
  if (numbers.empty() || numbers.size() > 4 || !std::ranges::all_of(numbers, [](const Value& x) {
        return x.is_number() && std::abs(x.number()) <= largest_value;
      })) {
    throw InputError(fmt::format(
        "input[{}]: expected x, [x, y], [x, y, z] or [x, y, z, mass], up to 1e50, but found {}",
        position, quote(written)));
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    (i < 3 ? particle.position[i] : particle.mass) = numbers[i].number();
  }
}

bool has_right_force(const Particle& particle, View<Particle> all) {
  Vector error = particle.result.force;
  double scale = 0;
  for (const Particle& other : all) {
    double square = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      square += std::pow(other.position[axis] - particle.position[axis], 2);
    }
    if (square >= least_distance * least_distance) {
      const double strength = particle.mass * other.mass / square;
      const double per_length = strength / std::sqrt(square);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        error[axis] -= per_length * (other.position[axis] - particle.position[axis]);
      }
      scale += std::abs(strength);
    }
  }
  // The floor allows for forces so weak that a double holds only some of their digits.
  return std::hypot(error[0], error[1], error[2]) <= 1e-10 * scale + 1e-200;
}

}  // namespace

void Result::add(const Result& other) {
  force = {force[0] + other.force[0], force[1] + other.force[1], force[2] + other.force[2]};
  met += other.met;
}

void act_on(View<Particle> targets, View<Particle> sources) {
  for (Particle& target : targets) {
    Result sum;
    for (const Particle& source : sources) {
      if (source.mark != target.mark) {
        sum.add({pull(target, source), source.mark});
      }
    }
    target.result.add(sum);
  }
}

void act_between(View<Particle> ones, View<Particle> others) {
  for (Particle& one : ones) {
    Result sum;
    for (Particle& other : others) {
      const Vector force = pull(one, other);
      sum.add({force, other.mark});
      other.result.add({{-force[0], -force[1], -force[2]}, one.mark});
    }
    one.result.add(sum);
  }
}

void act_within(View<Particle> particles) {
  for (Count i = 1; i < particles.stored(); ++i) {
    act_between(particles.slice(i, 1), particles.slice(0, i));
  }
}

void add_results(View<Particle> particles, View<Particle> copies) {
  for (Count i = 0; i < particles.stored(); ++i) {
    particles[i].result.add(copies[i].result);
  }
}

void read_particles(const Value& input, std::uint64_t seed, View<Particle> particles) {
  if (!input.is_null()) {
    input_list(input, particles.size(), "input");
  }
  // One stream never repeats a number, so the marks all differ.
  Random random(seed);
  for (Count i = 0; i < particles.stored(); ++i) {
    particles[i] = {.mark = random.next()};
    if (input.is_null()) {
      particles[i].position = {random.fraction(), random.fraction(), random.fraction()};
    } else {
      read_particle(input.list()[i], i, particles[i]);
    }
  }
}

bool has_right_forces(View<Particle> particles) {
  std::uint64_t all_marks = 0;
  for (const Particle& particle : particles) {
    all_marks += particle.mark;
  }
  return std::ranges::all_of(particles, [&](const Particle& particle) {
    return particle.result.met == all_marks - particle.mark && has_right_force(particle, particles);
  });
}

}  // namespace isocube
