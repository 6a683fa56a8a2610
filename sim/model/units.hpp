#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace isocube {

/// What a unit measures. Amounts are in seconds, bytes and flops.
enum class Dimension : std::uint8_t { time, time_per_byte, time_per_flop, bandwidth, speed, bytes };

struct Quantity {
  double amount;
  Dimension dimension;
};

/// Reads a number with a unit, such as "2us", "0.01 us/B" or "100Gbps". Gives nothing if `text`
/// is not a number followed by a word, and throws InputError if that word is no unit.
std::optional<Quantity> parse_quantity(std::string_view text);

/// The unit that amounts of a dimension are in, as users would write it.
std::string_view base_unit(Dimension dimension);

/// "a time, such as 2us".
std::string_view describe(Dimension dimension);

/// The unit in which a number of seconds reads best.
struct TimeUnit {
  std::string_view name;
  double seconds;
};
TimeUnit readable_unit(double seconds);

}  // namespace isocube
