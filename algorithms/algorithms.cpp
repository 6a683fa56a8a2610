#include "algorithms/algorithms.hpp"

#include "algorithms/all-pairs/all_pairs.hpp"
#include "algorithms/all-to-all/all_to_all.hpp"
#include "algorithms/applications/applications.hpp"
#include "algorithms/collectives/collectives.hpp"
#include "algorithms/corner-turn/corner_turn.hpp"
#include "algorithms/custom/custom.hpp"
#include "algorithms/fft/fft.hpp"
#include "algorithms/many-to-many/many_to_many.hpp"
#include "algorithms/primitives/primitives.hpp"

namespace isocube {

void add_algorithms(Catalogue& catalogue) {
  for (const auto family : {fft_algorithms, collective_algorithms, all_to_all_algorithms,
                            many_to_many_algorithms, primitive_algorithms, all_pairs_algorithms,
                            corner_turn_algorithms, application_algorithms, custom_algorithms}) {
    for (Algorithm& algorithm : family()) {
      catalogue.add(std::move(algorithm));
    }
  }
}

}  // namespace isocube
