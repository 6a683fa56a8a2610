#include <algorithm>
#include <set>

#include "sim/run/formulas.hpp"
#include "sim/study/search_range.hpp"

namespace isocube {
namespace {

/// The least of the values that take the least time.
std::optional<double> quickest(Probe& probe, const std::set<double>& values, Source source) {
  std::optional<double> best;
  Time least = never;
  for (const double value : values) {
    const std::optional<Time> time = probe.time_at(value, source);
    if (time && *time < least * (1 - 1e-14)) {
      best = value;
      least = *time;
    }
  }
  return best;
}

/// Tries values on both sides of the best so far, until it has no room left.
std::optional<double> close_in(Probe& probe, const SearchSpace& space, std::set<double> values,
                               Source source) {
  for (;;) {
    const std::optional<double> best = quickest(probe, values, source);
    if (!best) {
      return best;
    }
    const auto at = values.find(*best);
    const double low = at == values.begin() ? *best : *std::prev(at);
    const double high = std::next(at) == values.end() ? *best : *std::next(at);
    const std::optional<double> below = space.between(low, *best, (low + *best) / 2);
    const std::optional<double> above = space.between(*best, high, (*best + high) / 2);
    if ((!below && !above) || (!space.is_whole() && high - low < 1e-9 * space.samples().back())) {
      return best;
    }
    values = {low, below.value_or(low), *best, above.value_or(high), high};
  }
}

class Minimise final : public RangeQuestion {
 public:
  using RangeQuestion::RangeQuestion;

  std::string list_name() const override { return "minima"; }

  Answer answer(Resolver& resolver, const Value::List& points,
                const Value& /*varied*/) const override {
    Probe point = probe(resolver, points[0]);
    const SearchSpace values = space({&point, 1});
    std::set<double> tried = every_value(point, values);
    const bool is_exhaustive = !tried.empty();
    tried.insert(values.samples().begin(), values.samples().end());
    const std::optional<double> best = close_in(point, values, tried, Source::simulation);
    Value row = row_at(point, best.value_or(to()));
    row.set("at", shown(point, best));
    row.set("time", point.run_at(best.value_or(to()))["time"]);
    row.set("formula_at", shown(point, close_in(point, values, tried, Source::exact)));
    row.set("exhaustive", is_exhaustive);
    row.set("reason", best ? Value() : point.run_at(to())["skipped"]);
    std::vector<double> drawn = values.samples();
    drawn.push_back(best.value_or(to()));
    return {.rows = {row}, .runs = point.runs(drawn)};
  }

 private:
  /// Rounding makes the time of a whole-number key jagged, so all are tried if that is cheap.
  std::set<double> every_value(const Probe& point, const SearchSpace& values) const {
    std::set<double> all;
    if (!values.is_whole() || to() - from() > 20'000) {
      return all;
    }
    double messages = 0;
    for (Count offset = 0; from() + static_cast<double>(offset) <= to(); ++offset) {
      const double value = from() + static_cast<double>(offset);
      if (const Point each = point.point_at(value); !each.skipped) {
        // Starting SimGrid costs about as much as this many messages.
        const double overhead = each.engine == EngineKind::simgrid ? 1e6 : 1e3;
        messages += overhead + each.machine.p +
                    Formulas(each).evaluate_if_given(each.algorithm->messages).value_or(0);
        all.insert(value);
      }
      if (messages > 5e7) {
        return {};
      }
    }
    return all;
  }
};

}  // namespace

std::unique_ptr<Question> ask_minimise(const Value& written, const Sweep& sweep,
                                       const Catalogue& catalogue) {
  check_keys(written, "its object", {"key", "from", "to"});
  return std::make_unique<Minimise>(written, sweep, catalogue);
}

}  // namespace isocube
