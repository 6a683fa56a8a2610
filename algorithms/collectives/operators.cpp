#include "algorithms/collectives/schedules.hpp"

namespace isocube {

Operator sum_operator() {
  return {.combine = [](View<Word> left, View<Word> right, View<Word> result) {
    std::transform(left.begin(), left.end(), right.begin(), result.begin(), std::plus{});
  }};
}

}  // namespace isocube
