#pragma once

#include <algorithm>

#include "algorithms/common/items.hpp"

namespace isocube::primitives {

/// The key of an empty record. It sorts after every other.
inline constexpr Rank no_key = ~Rank{0};

struct Header {
  /// What the record is sorted or routed by.
  Rank key = no_key;
  /// Breaks ties in a sort.
  Rank tag = 0;
  /// Only carried along.
  Rank note = 0;
};

/// A register: a view of a header and an item. As a message it is as long as its item, so a record
/// of n words includes its header. With sizes only it is always empty.
class Record {
 public:
  static constexpr Count header_words = 3;

  explicit Record(View<Word> words) : words_(words) {}

  Header header() const {
    if (!words_.has_data()) {
      return {};
    }
    return {static_cast<Rank>(words_[0]), static_cast<Rank>(words_[1]),
            static_cast<Rank>(words_[2])};
  }
  Rank key() const { return header().key; }
  bool is_empty() const { return key() == no_key; }
  View<Word> item() const { return words_.slice(header_words, words_.size() - header_words); }
  operator Payload() const { return words_.costing(static_cast<Words>(item().size())); }

  void label(const Header& header) const {
    if (words_.has_data()) {
      words_[0] = header.key;
      words_[1] = header.tag;
      words_[2] = header.note;
    }
  }
  void take(Record other) const { copy(other.words_, words_); }
  void clear() const {
    label({});
    std::ranges::fill(item(), no_item);
  }

 private:
  View<Word> words_;
};

/// Adds word by word.
inline void add(View<Word> addend, View<Word> sum) {
  for (Count word = 0; word < sum.stored(); ++word) {
    sum[word] += addend[word];
  }
}

}  // namespace isocube::primitives
