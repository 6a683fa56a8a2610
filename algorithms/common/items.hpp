#pragma once

#include <bit>
#include <map>
#include <string>

#include "sim/run/algorithm.hpp"

namespace isocube {

/// One word of data: a number, or a symbol that `Items` has encoded.
using Word = double;

/// Symbols are NaNs whose spare bits number them. This one, the first, stands for null.
inline constexpr Word no_item = std::bit_cast<Word>(std::uint64_t{0x7ff8'0001'0000'0000});

/// Equality that holds for symbols too.
inline bool same(Word a, Word b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}
bool same(View<Word> a, View<Word> b);

/// Turns the items of a scenario's `input` into words and back, so that an algorithm which only
/// moves data can move "a" or "D(3)" as well as numbers.
class Items {
 public:
  Word encode(const Value& item);
  Value decode(Word word) const;

  /// Reads a block: a list of its words, or, for a block of one, the bare item. Throws InputError
  /// naming `place`.
  void read(const Value& block, View<Word> words, const std::string& place);
  /// The reverse; a block that holds nothing at all is null.
  Value show(View<Word> words) const;
  /// The same for a list of `count` blocks.
  void read(const Value& list, Blocks<Word> blocks, Count count, const std::string& place);
  Value show(Blocks<Word> blocks, Count count) const;

 private:
  Value::List symbols_{Value()};
  std::map<std::string, std::uint32_t> numbers_;
};

/// Small whole numbers, whose sums are exact.
void fill_seeded(View<Word> words, std::uint64_t seed);

/// The list at `place` in the input. Throws InputError unless it has `length` entries.
const Value::List& input_list(const Value& value, Count length, std::string_view place);

/// How many words an entry of the input has: its length if it is a list, and otherwise 1.
Count words_in(const Value& block);

/// p and n, for an input that lists a block for each node; and for one that lists rows of those.
ImpliedSizes implied_by_blocks(const Value& parameters, const Value& input);
ImpliedSizes implied_by_rows(const Value& parameters, const Value& input);

}  // namespace isocube
