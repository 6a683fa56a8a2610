#include "sim/run/algorithm.hpp"

namespace isocube {

Value Program::output(Rank p) const {
  Value::List held;
  held.reserve(p);
  for (Rank rank = 0; rank < p; ++rank) {
    held.push_back(holds(rank));
  }
  return held;
}

}  // namespace isocube
