#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// The workloads that isocube and its peers all run, with t_s = 25, t_w = 1 and a byte a word.
namespace isocube::bench {

inline constexpr unsigned startup = 25;

enum class Pattern : std::uint8_t { pairwise, binary_exchange, random_shifts };

/// In each step every rank sends one message and receives one.
struct Workload {
  std::string_view name;
  Pattern pattern;
  std::string_view topology;
  unsigned p;
  unsigned steps;

  constexpr unsigned receiver(unsigned rank, unsigned step) const {
    return pattern == Pattern::random_shifts ? (rank + shift(step)) % p : partner(rank, step);
  }
  constexpr unsigned sender(unsigned rank, unsigned step) const {
    return pattern == Pattern::random_shifts ? (rank + p - shift(step)) % p : partner(rank, step);
  }
  constexpr unsigned words(unsigned rank, unsigned step) const {
    if (pattern == Pattern::random_shifts) {
      return 1 + scramble(rank * steps + step) % 199;
    }
    return pattern == Pattern::pairwise ? 100 : 128;
  }

 private:
  /// Simple enough for a scenario to say the same in an expression.
  static constexpr unsigned scramble(std::uint64_t x) {
    return static_cast<unsigned>((x + 1) * (x + 1) * 48271 % 65537);
  }
  constexpr unsigned shift(unsigned step) const { return 1 + scramble(step) % (p - 1); }
  constexpr unsigned partner(unsigned rank, unsigned step) const {
    return rank ^ (pattern == Pattern::pairwise ? step + 1 : p >> (step + 1));
  }
};

inline constexpr std::array<Workload, 5> workloads{{
    {"all-to-all, hypercube, p = 1024", Pattern::pairwise, "hypercube", 1024, 1023},
    {"binary exchange, hypercube, p = 65536", Pattern::binary_exchange, "hypercube", 65536, 16},
    {"all-to-all, 32x32 mesh", Pattern::pairwise, "mesh", 1024, 1023},
    {"32 random shifts, 32x32 mesh", Pattern::random_shifts, "mesh", 1024, 32},
    {"binary exchange, hypercube, p = 4096", Pattern::binary_exchange, "hypercube", 4096, 12},
}};

}  // namespace isocube::bench
