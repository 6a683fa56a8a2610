#include "algorithms/all-to-all/all_to_all.hpp"

namespace isocube {

/// In step k each node sends to its rank + k, and receives from its rank − k.
template <class T>
Task all_to_all_shift(Node node, Blocks<T> out, Blocks<T> in) {
  copy(out[node.rank()], in[node.rank()]);
  for (Rank k = 1; k < node.count(); ++k) {
    const Rank to = node.after(k);
    const Rank from = node.before(k);
    co_await node.send_receive(to, out[to], from, in[from]);
    co_await node.end_step();
  }
}

template Task all_to_all_shift(Node, Blocks<Word>, Blocks<Word>);
template Task all_to_all_shift(Node, Blocks<std::complex<double>>, Blocks<std::complex<double>>);

Algorithm all_to_all_shift_algorithm() {
  Algorithm algorithm = all_to_all_algorithm("shift");
  algorithm.summary = "In step k each node sends one block to its rank + k.";
  algorithm.exact = {{"on_hypercube && cut_through && (lockstep || t_h == 0)",
                      "(p-1)*(t_s + t_w*n) + t_h*(p*d - p + 1)"},
                     {"on_hypercube && lockstep", "(p-1)*t_s + (t_h + t_w*n)*(p*d - p + 1)"},
                     {"on_complete", "(p-1)*(t_s + t_h + t_w*n)"},
                     {"on_bus", "(p-1)*(t_s + t_h + t_w*n*p)"},
                     {"on_ring && cut_through && (lockstep || mod(p, 2) == 1)",
                      "(p-1)*t_s + (t_h + t_w*n)*floor(p^2/4)"}};
  algorithm.textbook = {{"on_hypercube && cut_through || on_complete", "(p-1)*(t_s + t_w*n)"}};
  return algorithm;
}

}  // namespace isocube
