#pragma once

#include "algorithms/primitives/record.hpp"

namespace isocube::primitives {

/// Whether the words of the input are only moved, or are added and so must be numbers.
enum class Content : std::uint8_t { items, addends };

/// The nodes' registers, the input, and the comparison with a serial result. The input and the
/// output are listed by position, which is the rank unless `node_at` says otherwise.
class PrimitiveProgram : public Program {
 public:
  std::optional<bool> verify() const override;
  Value holds(Rank rank) const override { return show(held(rank).item()); }
  Value output(Rank p) const override;

 protected:
  struct Shape {
    /// The length of an item.
    Count words = 1;
    /// How many items each position is given.
    Count items = 1;
    Count registers = 2;
  };

  /// The input starts seeded, and the registers empty.
  PrimitiveProgram(const Problem& problem, const Shape& shape);
  explicit PrimitiveProgram(const Problem& problem)
      : PrimitiveProgram(problem, {.words = problem.n}) {}

  virtual Rank node_at(Rank position) const { return position; }
  /// Fills in the item that each position should end with, by a serial computation. All start null.
  virtual void solve(Blocks<Word> result) const = 0;

  Rank p() const { return p_; }
  Count item_words() const { return words_; }
  View<Word> given(Rank position, Rank item = 0) const {
    return Blocks<Word>(input_[position], words_)[item];
  }
  Record record(Rank rank, Count number) const {
    return Record(Blocks<Word>(registers_[rank], Record::header_words + words_)[number]);
  }
  Record held(Rank rank) const { return record(rank, 0); }
  Record spare(Rank rank) const { return record(rank, 1); }

  /// Throws InputError naming `place`.
  void read_item(const Value& item, View<Word> words, const std::string& place, Content content);
  /// Reads a list with an item for each position, unless it is null.
  void read_row(const Value& row, const std::string& place, Content content);
  /// Gives every node its position's item to hold.
  void load();
  /// Reads the scenario's `input` as one row, and loads it.
  void load(const Problem& problem, Content content);
  Value show(View<Word> item) const { return items_.show(item); }

 private:
  Rank p_;
  Count words_;
  PerNode<Word> input_;
  PerNode<Word> registers_;
  Items items_;
  /// How far rounding can take a sum of the scenario's numbers from the serial one.
  double tolerance_ = 0;
};

/// "place[index]".
std::string entry_of(const std::string& place, Count index);

/// A node's number in the input. Throws InputError naming `place`.
Rank read_node(const Value& value, const std::string& place, Rank p);

}  // namespace isocube::primitives
