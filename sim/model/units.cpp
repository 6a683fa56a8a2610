#include "sim/model/units.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "sim/model/errors.hpp"
#include "sim/model/text.hpp"
#include "sim/model/value.hpp"

namespace isocube {
namespace {

/// A unit is `times / per` of its base. Dividing by 1e6 is exact where multiplying by 1e-6 is not.
struct Unit {
  double times;
  double per;
  Dimension dimension;
};
using UnitTable = std::map<std::string, Unit, std::less<>>;
using Prefix = std::pair<std::string, double>;

void add_times(UnitTable& units) {
  // Both the micro sign and the Greek letter are typed.
  const std::array<Prefix, 7> fractions{
      {{"", 1}, {"m", 1e3}, {"u", 1e6}, {"\u00b5", 1e6}, {"\u03bc", 1e6}, {"n", 1e9}, {"p", 1e12}}};
  for (const auto& [prefix, per] : fractions) {
    for (const std::string& second : {prefix + "s", prefix + "sec"}) {
      for (const char* suffix : {"", "/word", "/op"}) {
        units[second + suffix] = {1, per, Dimension::time};
      }
      units[second + "/B"] = units[second + "/byte"] = {1, per, Dimension::time_per_byte};
      units[second + "/b"] = units[second + "/bit"] = {8, per, Dimension::time_per_byte};
      units[second + "/flop"] = {1, per, Dimension::time_per_flop};
    }
  }
}

void add_multiples(UnitTable& units) {
  const std::array<Prefix, 11> multiples{{{"", 1},
                                          {"k", 1e3},
                                          {"K", 1e3},
                                          {"M", 1e6},
                                          {"G", 1e9},
                                          {"T", 1e12},
                                          {"P", 1e15},
                                          {"Ki", 0x1p10},
                                          {"Mi", 0x1p20},
                                          {"Gi", 0x1p30},
                                          {"Ti", 0x1p40}}};
  for (const auto& [prefix, times] : multiples) {
    units[prefix + "B"] = {times, 1, Dimension::bytes};
    for (const char* name : {"Bps", "B/s", "B/sec", "byte/s", "bytes/s"}) {
      units[prefix + name] = {times, 1, Dimension::bandwidth};
    }
    for (const char* name : {"bps", "b/s", "b/sec", "bit/s", "bits/s"}) {
      units[prefix + name] = {times, 8, Dimension::bandwidth};
    }
    for (const char* name : {"flops", "flop/s", "Flops", "Flop/s", "FLOPS", "FLOP/s", "f"}) {
      units[prefix + name] = {times, 1, Dimension::speed};
    }
  }
}

const UnitTable& units() {
  static const UnitTable table = [] {
    UnitTable all;
    add_times(all);
    add_multiples(all);
    return all;
  }();
  return table;
}

}  // namespace

std::optional<Quantity> parse_quantity(std::string_view text) {
  text = trimmed(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view name = trimmed({end, text.data() + text.size()});
  if (error != std::errc() || !std::isfinite(number) || name.empty() || name[0] == '/' ||
      name.find_first_of("0123456789+-*^(),.<>=!&|?:") != std::string_view::npos) {
    return std::nullopt;
  }
  const auto found = units().find(name);
  if (found == units().end()) {
    throw InputError(fmt::format(
        "unknown unit {} in {}; units are written like us, ns/B, Gbps (bits), GBps (bytes), "
        "Gflops and KiB, and a product needs a *",
        quote(name), quote(text)));
  }
  const Unit& unit = found->second;
  return Quantity{.amount = number * unit.times / unit.per, .dimension = unit.dimension};
}

std::string_view base_unit(Dimension dimension) {
  constexpr std::array<std::string_view, 6> names{"s", "s/B", "s/flop", "Bps", "flops", "B"};
  return names.at(static_cast<std::size_t>(dimension));
}

std::string_view describe(Dimension dimension) {
  constexpr std::array<std::string_view, 6> descriptions{"a time, such as \"2us\"",
                                                         "a time per byte, such as \"0.1ns/B\"",
                                                         "a time per flop, such as \"0.1ns/flop\"",
                                                         "a bandwidth, such as \"100Gbps\"",
                                                         "a speed, such as \"10Gflops\"",
                                                         "a size, such as \"64KiB\""};
  return descriptions.at(static_cast<std::size_t>(dimension));
}

TimeUnit readable_unit(double seconds) {
  for (const TimeUnit unit : {TimeUnit{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}}) {
    if (seconds >= unit.seconds || seconds == 0) {
      return unit;
    }
  }
  return {.name = "ps", .seconds = 1e-12};
}

}  // namespace isocube
