#include "algorithms/all-to-all/all_to_all.hpp"

namespace isocube {

/// Every node sends to 0, 1, 2, ... and serves the lowest sender first. So the message from i to j
/// follows those from i to j − 1 and from i − 1 to j: it goes in step i + j, as does its reverse.
template <class T>
Task all_to_all_naive(Node node, Blocks<T> out, Blocks<T> in) {
  const Rank rank = node.rank();
  copy(out[rank], in[rank]);
  for (Rank step = 1; step + 3 <= 2 * node.count(); ++step) {
    if (const Rank partner = step - rank;
        step >= rank && partner < node.count() && partner != rank) {
      co_await node.exchange(partner, out[partner], in[partner]);
    }
    co_await node.end_step();
  }
}

/// The same order, but a node sends nothing while it is its turn to receive.
template <class T>
Task all_to_all_in_turn(Node node, Blocks<T> out, Blocks<T> in) {
  copy(out[node.rank()], in[node.rank()]);
  for (Rank receiver = 0; receiver < node.count(); ++receiver) {
    if (receiver != node.rank()) {
      co_await node.send(receiver, out[receiver]);
    } else {
      for (Rank sender = 0; sender < node.count(); ++sender) {
        if (sender != receiver) {
          co_await node.receive(sender, in[sender]);
        }
      }
    }
    co_await node.end_step();
  }
}

template Task all_to_all_naive(Node, Blocks<Word>, Blocks<Word>);
template Task all_to_all_naive(Node, Blocks<std::complex<double>>, Blocks<std::complex<double>>);
template Task all_to_all_in_turn(Node, Blocks<Word>, Blocks<Word>);
template Task all_to_all_in_turn(Node, Blocks<std::complex<double>>, Blocks<std::complex<double>>);

Algorithm all_to_all_naive_algorithm() {
  Algorithm algorithm = all_to_all_algorithm("naive");
  algorithm.summary =
      "Every node sends to 0, 1, 2, ... in order, and takes the lowest sender first. Senders move "
      "on as soon as they are served, so the queues pipeline to 2p - 3 steps.";
  algorithm.exact = {{"p == 1", "0"},
                     {"on_complete", "(2*p - 3)*(t_s + t_h + t_w*n)"},
                     {"on_hypercube && cut_through && t_h == 0", "(2*p - 3)*(t_s + t_w*n)"},
                     {"on_bus && lockstep", "(2*p - 3)*(t_s + t_h) + t_w*n*p*(p-1)"}};
  algorithm.textbook = {{"cut_through", "p*(p-1)*(t_s + t_w*n)"}};
  return algorithm;
}

Algorithm all_to_all_in_turn_algorithm() {
  Algorithm algorithm = all_to_all_algorithm("in-turn");
  algorithm.summary =
      "In step j every node sends to node j. It runs in lockstep unless told otherwise, so all "
      "wait for each receiver, and one message moves at a time.";
  algorithm.machine_defaults = Value::Object{{"lockstep", true}};
  algorithm.exact = {
      {"lockstep && (on_complete || on_bus)", "p*(p-1)*(t_s + t_h + t_w*n)"},
      {"lockstep && on_hypercube && cut_through", "p*(p-1)*(t_s + t_w*n) + t_h*p^2*d/2"},
      {"lockstep && on_hypercube", "p*(p-1)*t_s + (t_h + t_w*n)*p^2*d/2"},
      {"lockstep && on_grid && cut_through && t_h == 0", "p*(p-1)*(t_s + t_w*n)"}};
  algorithm.textbook = {{"lockstep && cut_through", "p*(p-1)*(t_s + t_w*n)"}};
  return algorithm;
}

}  // namespace isocube
