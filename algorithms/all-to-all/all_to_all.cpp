#include "algorithms/all-to-all/all_to_all.hpp"

#include <fmt/core.h>

namespace isocube {
namespace {

class AllToAllProgram final : public Program {
 public:
  AllToAllProgram(const Problem& problem, AllToAll<Word> schedule)
      : schedule_(schedule),
        p_(problem.p),
        n_(problem.n),
        out_(p_, problem.data ? times(p_, n_) : 0, problem.data),
        in_(p_, problem.data ? times(p_, n_) : 0, problem.data) {
    fill_seeded(out_.all(), problem.seed);
    std::ranges::fill(in_.all(), no_item);
    for (Rank from = 0; from < p_ && !problem.input.is_null(); ++from) {
      const std::string place = fmt::format("input[{}]", from);
      const Value::List& row = input_list(input_list(problem.input, p_, "input")[from], p_, place);
      for (Rank to = 0; to < p_; ++to) {
        items_.read(row[to], blocks(out_, from)[to], fmt::format("{}[{}]", place, to));
      }
    }
    sent_.assign(out_.all().begin(), out_.all().end());
  }

  Task actor(Node node) override {
    return schedule_(node, blocks(out_, node.rank()), blocks(in_, node.rank()));
  }

  /// The result is the transpose of the matrix of blocks.
  std::optional<bool> verify() const override {
    for (Count word = 0; word < sent_.size(); ++word) {
      const Count block = word / n_;
      if (!same(sent_[word], blocks(in_, static_cast<Rank>(block % p_))[block / p_][word % n_])) {
        return false;
      }
    }
    return true;
  }

  Value holds(Rank rank) const override {
    Value::List held;
    for (Rank from = 0; from < p_; ++from) {
      held.push_back(items_.show(blocks(in_, rank)[from]));
    }
    return held;
  }

 private:
  Blocks<Word> blocks(const PerNode<Word>& words, Rank rank) const { return {words[rank], n_}; }

  AllToAll<Word> schedule_;
  Rank p_;
  Count n_;
  PerNode<Word> out_;
  PerNode<Word> in_;
  std::vector<Word> sent_;
  Items items_;
};

ImpliedSizes implied_sizes(const Value& /*parameters*/, const Value& input) {
  if (!input.is_list() || input.list().empty()) {
    return {};
  }
  const Value& row = input.list()[0];
  return {.p = input.list().size(),
          .n = row.is_list() && !row.list().empty() ? words_in(row.list()[0]) : 1};
}

}  // namespace

Algorithm all_to_all_algorithm(std::string name, AllToAll<Word> schedule) {
  return {
      .name = std::move(name),
      .family = "All-to-all",
      .size = "the words that each node has for each other node",
      .default_n = "1",
      .n_is_words = true,
      .input = "a row for each node, holding its message for each node: an item, or a list of n",
      .implied = implied_sizes,
      .messages = "p*(p-1)",
      .storage = "3*p^2*max(n, 1)",
      .program = [schedule](const Problem& problem) {
        return std::make_unique<AllToAllProgram>(problem, schedule);
      }};
}

std::vector<Algorithm> all_to_all_algorithms() { return {all_to_all_pairwise_algorithm()}; }

}  // namespace isocube
