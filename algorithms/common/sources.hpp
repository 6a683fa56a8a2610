#pragma once

#include <string>

namespace isocube {

/// Cites a part of the book that most of the formulas come from.
inline std::string in_the_book(const std::string& part) {
  return "Grama, Gupta, Karypis and Kumar, Introduction to Parallel Computing, 2nd edition, " +
         part;
}

}  // namespace isocube
