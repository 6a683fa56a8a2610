#pragma once

#include "sim/study/probe.hpp"

namespace isocube {

/// The n that an algorithm can take at one point, up to the limit.
class Sizes {
 public:
  explicit Sizes(const Probe& probe);

  /// Nothing if no n will do.
  std::optional<Count> least() const { return least_; }
  Count most() const { return rounded_down(limits::size); }
  /// The valid size before a valid one.
  Count previous(Count n) const { return rounded_down(n - 1); }
  Count rounded_down(Count n) const;

  /// The least at which `holds`, taking it to hold from there on; nothing if it never does.
  std::optional<Count> first_where(const std::function<bool(Count)>& holds) const;

 private:
  Count bisect(Count low, Count high, Count step, const std::function<bool(Count)>& holds) const;

  bool powers_of_two_ = false;
  Count step_ = 1;
  /// An uneven share of the work lowers the efficiency, which so peaks at the multiples of this.
  Count period_ = 1;
  std::optional<Count> least_;
};

}  // namespace isocube
