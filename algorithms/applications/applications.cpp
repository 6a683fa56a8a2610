#include "algorithms/applications/applications.hpp"

#include "algorithms/graph-partition/graph_partition.hpp"
#include "algorithms/matrix-product/matrix_product.hpp"

namespace isocube {

std::vector<Algorithm> application_algorithms() {
  return {sum_algorithm(),
          prefix_sum_algorithm(),
          polynomial_algorithm(),
          recurrence_algorithm(),
          chebyshev_algorithm(),
          matrix_product_dns_algorithm(),
          matrix_product_xor_algorithm(),
          matrix_product_cannon_algorithm(),
          graph_partition_algorithm()};
}

}  // namespace isocube
