#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

/// The words that each node has for each other node: a given matrix, or a seeded one, which is
/// worked out as it is asked for and so takes no memory.
class MessageSizes {
 public:
  /// Throws InputError for a matrix that is not p by p whole numbers.
  explicit MessageSizes(const Problem& problem);

  static std::vector<Parameter> parameters();
  static ImpliedSizes implied(const Value& parameters, const Value& input);

  Rank p() const { return p_; }
  Count operator()(Rank from, Rank to) const {
    return matrix_.empty() ? seeded(from, to) : matrix_[Count{from} * p_ + to];
  }

  struct Extremes {
    /// The most words that one node sends in all, and that one receives.
    Count most_sent = 0;
    Count most_received = 0;
    Count largest_message = 0;
    double total = 0;
  };
  Extremes extremes() const;

 private:
  enum class Pattern : std::uint8_t { dense, sparse, hot_spot };
  Count seeded(Rank from, Rank to) const;

  Rank p_;
  Count n_;
  std::uint64_t seed_;
  Pattern pattern_;
  Count degree_;
  std::vector<Count> matrix_;
};

}  // namespace isocube
