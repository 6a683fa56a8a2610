#include "sim/scenario/ping_pong_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/model/files.hpp"
#include "sim/model/text.hpp"
#include "sim/model/units.hpp"
#include "sim/scenario/values.hpp"

namespace isocube {
namespace {

struct Measurement {
  double bytes;
  Time time;
};

std::optional<double> number_in(std::string_view field) {
  double number = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  const bool is_whole_field = error == std::errc() && end == field.data() + field.size();
  return is_whole_field && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// A comma parts fields only where nothing else does, so "8 1,5" is refused and not misread.
std::vector<std::string> fields_of(std::string_view line) {
  std::string text(line);
  std::erase(text, '"');
  for (std::size_t at = text.find(", "); at != std::string::npos; at = text.find(", ", at)) {
    text[at] = ' ';
  }
  const bool commas_part = text.find_first_of(" \t;") == std::string::npos;
  std::ranges::replace_if(
      text, [&](char c) { return c == '\t' || c == ';' || (c == ',' && commas_part); }, ' ');
  std::vector<std::string> fields;
  for (const std::string_view field : split(text, ' ')) {
    if (!field.empty()) {
      fields.emplace_back(field);
    }
  }
  return fields;
}

/// The time unit that a heading names, as in "Latency (us)" or "time_ms".
std::optional<Time> unit_in_heading(std::string_view heading) {
  std::string words = lower_case(heading);
  std::ranges::replace_if(
      words,
      [](char c) { return std::string_view("()[]_,;\t\"").find(c) != std::string_view::npos; },
      ' ');
  std::optional<Time> unit;
  for (const std::string_view word : split(words, ' ')) {
    if (word.ends_with("b/s") || word.ends_with("bps")) {
      throw InputError("these are bandwidths, not times; fit the output of osu_latency");
    }
    for (const auto& [name, seconds] : {std::pair("s", 1.0),
                                        {"sec", 1.0},
                                        {"seconds", 1.0},
                                        {"ms", 1e-3},
                                        {"us", 1e-6},
                                        {"usec", 1e-6},
                                        {"\u00b5s", 1e-6},
                                        {"\u03bcs", 1e-6},
                                        {"ns", 1e-9}}) {
      unit = word == name ? seconds : unit;
    }
  }
  return unit;
}

std::vector<Measurement> read_measurements(const std::string& text,
                                           std::optional<Time> given_unit) {
  std::vector<Measurement> measurements;
  Time unit = 1e-6;
  Count line_number = 0;
  for (const std::string_view line : split(text, '\n')) {
    about(fmt::format("line {}", ++line_number), [&] {
      const std::vector<std::string> fields = fields_of(trimmed(line));
      const bool is_comment = fields.empty() || fields[0].starts_with('#');
      if (measurements.empty() &&
          (is_comment || std::isdigit(static_cast<unsigned char>(fields[0][0])) == 0)) {
        unit = unit_in_heading(trimmed(line)).value_or(unit);
      } else if (!is_comment) {
        const std::optional<double> bytes = number_in(fields[0]);
        const std::optional<double> time = fields.size() > 1 ? number_in(fields[1]) : std::nullopt;
        const bool has_loose_commas =
            fields.size() > 2 && trimmed(line).find_first_of(" \t;") == std::string_view::npos &&
            fields[2].find('.') == std::string::npos && fields[1].find('.') == std::string::npos;
        if (!bytes || !time || *bytes < 0 || *time <= 0 || has_loose_commas) {
          throw InputError(
              fmt::format("expected a size in bytes and a time above 0, with a point for decimals, "
                          "but found {}",
                          quote(trimmed(line))));
        }
        measurements.push_back({.bytes = *bytes, .time = *time * given_unit.value_or(unit)});
      }
    });
  }
  return measurements;
}

double amount_in(const Value& value, std::string_view key, Dimension dimension) {
  return about(key, [&] {
    const auto quantity = value.is_text() ? parse_quantity(value.text()) : std::nullopt;
    if (quantity && quantity->dimension == dimension) {
      return quantity->amount;
    }
    if (quantity || dimension != Dimension::bytes) {
      throw InputError(fmt::format("it must be {}", describe(dimension)));
    }
    return static_cast<double>(read_count(value, "bytes"));
  });
}

/// Least squares of the relative errors, so that the longest messages do not drown the startup.
std::pair<Time, Time> fit_line(const std::vector<Measurement>& measurements) {
  double weight = 0;
  double mean_bytes = 0;
  Time mean_time = 0;
  for (const auto& [bytes, time] : measurements) {
    weight += 1 / (time * time);
    mean_bytes += bytes / (time * time);
    mean_time += 1 / time;
  }
  mean_bytes /= weight;
  mean_time /= weight;
  double spread = 0;
  double covariance = 0;
  for (const auto& [bytes, time] : measurements) {
    spread += (bytes - mean_bytes) * (bytes - mean_bytes) / (time * time);
    covariance += (bytes - mean_bytes) * (time - mean_time) / (time * time);
  }
  const Time slope = covariance / spread;
  const Time startup = mean_time - slope * mean_bytes;
  if (!(slope > 0) || startup < -1e-9 * mean_time) {
    throw InputError(
        R"(the best line has a negative cost; choose other sizes with "from" and "to")");
  }
  return {std::max(startup, 0.0), slope};
}

}  // namespace

Value fit_ping_pong(const Value& request) {
  check_keys(request, "machine", {"fit", "from", "to", "unit"});
  const std::string path = about("machine.fit", [&] { return request["fit"].text(); });
  std::optional<Time> unit;
  if (request.has("unit")) {
    unit = amount_in("1" + to_text(request["unit"]), "machine.unit", Dimension::time);
  }
  const double from =
      request.has("from") ? amount_in(request["from"], "machine.from", Dimension::bytes) : 0;
  const double to =
      request.has("to") ? amount_in(request["to"], "machine.to", Dimension::bytes) : never;
  const std::string text = read_text_file(path);
  return about(path, [&]() -> Value {
    std::vector<Measurement> measurements = read_measurements(text, unit);
    std::erase_if(measurements,
                  [&](const Measurement& each) { return each.bytes < from || each.bytes > to; });
    if (std::ranges::all_of(measurements, [&](const Measurement& each) {
          return each.bytes == measurements[0].bytes;
        })) {
      throw InputError("a fit needs times for at least two different sizes in the range");
    }
    const auto [startup, per_byte] = fit_line(measurements);
    Value residuals;
    for (const auto& [bytes, time] : measurements) {
      const Time fitted = startup + bytes * per_byte;
      residuals.push(Value::Object{{"bytes", bytes},
                                   {"measured", time},
                                   {"fitted", fitted},
                                   {"residual", (time - fitted) / time}});
    }
    return Value::Object{
        {"file", path}, {"t_s", startup}, {"t_w_per_byte", per_byte}, {"residuals", residuals}};
  });
}

}  // namespace isocube
