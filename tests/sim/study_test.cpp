#include <fmt/core.h>

#include <array>

#include "sim/run/run_point.hpp"
#include "tests/support/support.hpp"

namespace isocube::test {
namespace {

const std::string ffts =
    "'algorithm': ['fft-binary-exchange', {'name': 'fft-transpose', 'q': [2, 3]}]";

/// The machine of the book's example 13.1.
Value ask(const std::string& keys) {
  return study("{'t_c': 2, 't_w': 4, 't_s': 25, " + keys + "}");
}

Value column(const Value& rows, std::string_view key) {
  Value values = Value::List();
  for (const Value& row : rows.list()) {
    values.push(row[key]);
  }
  return values;
}

Value growth_of(const std::string& keys) {
  return ask(keys + ", 'p': {'from': 16, 'to': 1024, 'times': 2}")["growth"].list().at(0);
}

}  // namespace

TEST_CASE("the least sizes of example 13.1 come out by simulation and by formula") {
  const Value rows =
      ask("'algorithm': 'fft-binary-exchange', 'p': 256, 'isoefficiency': [0.2, 0.25, 0.3, 0.35, "
          "0.4, 0.45, 0.5, 0.9]")["isoefficiency"];
  CHECK(column(rows, "n") == json("[2048, 2048, 4096, 4096, 8192, 32768, 131072, null]"));
  CHECK(column(rows, "formula_n") == column(rows, "n"));
  CHECK(rows.list()[0]["work"] == Value(2048 * 11));
  CHECK(rows.list()[0]["bound_by"] == Value("startup"));
  CHECK(rows.list()[6]["bound_by"] == Value("bandwidth"));
  // 1/E = 1 + 2·8/60 at n = 2^60.
  CHECK(contains(rows.list()[7]["reason"].text(), "0.7895"));
  CHECK(ask("'algorithm': 'fft-transpose', 'p': 64, 'isoefficiency': 0.3")["isoefficiency"]
            .list()[0]["bound_by"] == Value("concurrency"));
}

TEST_CASE("the search finds the very least size where any n will do") {
  for (const char* algorithm : {"sum", "all-pairs-systolic"}) {
    const std::string keys = fmt::format("'algorithm': '{}', 'p': 8, 'data': false", algorithm);
    const double least =
        ask(keys + ", 'isoefficiency': 0.4")["isoefficiency"].list()[0]["n"].number();
    const Value runs = ask(fmt::format("{}, 'n': {{'from': 1, 'to': {}}}", keys, least))["runs"];
    for (const Value& run : runs.list()) {
      CHECK((run.has("efficiency") && run["efficiency"].number() >= 0.4 - 1e-12) ==
            (run["n"] == Value(least)));
    }
  }
}

TEST_CASE("growth bends at the threshold efficiency, and a wrong Theta is caught") {
  const std::string binary = "'algorithm': 'fft-binary-exchange', 'isoefficiency': ";
  // p log p below E = 1/3, and p^2 log p at E = 1/2. The logarithm adds about 0.18 to the slope.
  CHECK(std::abs(growth_of(binary + "0.3")["measured_exponent"].number() - 1.18) < 0.15);
  CHECK(std::abs(growth_of(binary + "0.5")["measured_exponent"].number() - 2.18) < 0.15);
  CHECK(growth_of(binary + "0.5")["verdict"] == Value("consistent"));
  CHECK(growth_of(binary + "{'targets': 0.5, 'theta': 'p*log(p)'}")["verdict"] ==
        Value("inconsistent"));
  CHECK(growth_of(binary + "{'targets': 0.3, 'theta': 'p^2*log(p)'}")["verdict"] ==
        Value("inconsistent"));
  const Value transpose = growth_of("'algorithm': 'fft-transpose', 'isoefficiency': 0.3");
  CHECK(std::abs(transpose["measured_exponent"].number() - 2.18) < 0.05);
  CHECK(transpose["verdict"] == Value("consistent"));
  // On a mesh, log n must reach 2·2·(r − 1): 12, 28 and 60, and startups add a little.
  const Value mesh = ask(binary + "0.5, 'platform': 'mesh', 'p': [16, 64, 1024]")["isoefficiency"];
  CHECK(column(mesh, "n") == Value(Value::List{0x1p13, 0x1p29, Value()}));
}

TEST_CASE("crossovers are found where the lines meet, beside the textbook's") {
  const Value rows =
      ask(ffts +
          ", 'p': 64, 'n': 4096, 'crossover': {'key': 't_s', 'from': 0, 'to': 1000}")["crossovers"];
  CHECK(column(rows, "before") == json("['fft-transpose q=2', 'fft-transpose q=3']"));
  CHECK(column(rows, "after") == json("['fft-transpose q=3', 'fft-binary-exchange']"));
  // 63 t + 252 = 14 t + 448, and 14 t + 448 = 6 t + 1536. The book has 256 and 512 for 252 and 448.
  const std::array<std::pair<double, double>, 2> expected{
      {{196.0 / 49, 256.0 / 49}, {1088.0 / 8, 1024.0 / 8}}};
  for (std::size_t i = 0; i < 2; ++i) {
    CHECK_THAT(rows.list()[i]["at"].number(), near(expected.at(i).first));
    CHECK_THAT(rows.list()[i]["exact_at"].number(), near(expected.at(i).first));
    CHECK_THAT(rows.list()[i]["textbook_at"].number(), near(expected.at(i).second));
    CHECK(contains(rows.list()[i]["note"].text(), "the textbook wrongly picks"));
  }
}

TEST_CASE("crossovers in n and p fall on valid sizes") {
  // With n continuous they are at 753 and 25,600.
  CHECK(column(ask(ffts +
                   ", 'p': 64, 'crossover': {'key': 'n', 'from': 1, 'to': '2^30'}")["crossovers"],
               "at") == json("[1024, 32768]"));
  // At n = 4096, q = 3 takes 10·25 + 4·128·13/8 against 31·25 + 4·124 at p = 32, and cannot run
  // past 256.
  CHECK(column(ask(ffts + ", 'n': 4096, 'platform': 'complete', 'crossover': {'key': 'p', 'from': "
                          "2, 'to': 1000}")["crossovers"],
               "at")
            .list()
            .at(0) == Value(32));
}

TEST_CASE("the winners of problem 13.8") {
  struct Row {
    const char* sizes;
    const char* winners;
    const char* times;
  };
  for (const auto& [sizes, winners, times] :
       {Row{"'n': '2^15', 'p': '2^12', 'q': 5", "[0, 0, 0, 5, 5]", "[3096, 696, 216, 84, 28]"},
        Row{"'n': '2^12', 'p': '2^6', 'q': [2, 3, 4]", "[0, 4, 4, 3, 2]",
            "[1884, 594, 234, 140, 63]"},
        Row{"'n': '2^20', 'p': '2^12', 'q': [4, 5]", "[0, 5, 4, 4, 4]",
            "[6072, 2296, 1170, 810, 720]"}}) {
    const Value results = study(fmt::format(
        "{{'algorithm': ['fft-binary-exchange', 'fft-transpose'], 'data': false, 't_c': 0, "
        "'t_s': [250, 50, 10, 2, 0], {}}}",
        sizes));
    Value dimensions;
    for (const Value& row : results["winners"].list()) {
      const Value& q =
          results["runs"].list().at(static_cast<std::size_t>(row["run"].number()))["algorithm.q"];
      dimensions.push(q.is_null() ? Value(0) : q);
      CHECK(row["textbook_winner"] ==
            (row["time"] == Value(234) ? Value("fft-transpose q=3") : Value()));
    }
    CHECK(dimensions == json(winners));
    CHECK(column(results["winners"], "time") == json(times));
  }
}

TEST_CASE("the best p and the width that reaches an efficiency") {
  // n = 1024 and t_s = 2000: T = (20480 + 4096 d)/p + 2000 d is 11168, 10096 and 10304 at p = 4, 8
  // and 16.
  const Value best = study(
                         "{'algorithm': 'fft-binary-exchange', 'n': 1024, 't_c': 2, 't_w': 4, "
                         "'t_s': 2000, 'minimise': {'key': 'p', 'from': 1, 'to': 1024}}")["minima"]
                         .list()[0];
  CHECK(best["at"] == Value(8));
  CHECK(best["time"] == Value(4096 + 6000));
  CHECK(best["formula_at"] == Value(8));
  // T = 655360 + 63·25 + 1024·(31 + 32·32/width) must be 655360/0.8.
  const Value width =
      ask("'algorithm': 'fft-transpose', 'platform': 'bisection', 'p': 64, 'n': '2^20', "
          "'reach': {'efficiency': 0.8, 'key': 'width', 'from': 1, 'to': 64}")["thresholds"]
          .list()[0];
  CHECK_THAT(width["at"].number(), near(1024.0 * 1024 / (163840 - 1575 - 31 * 1024)));
}

TEST_CASE("a run states its cost, overhead and Karp-Flatt fraction") {
  const Value run = ask("'algorithm': 'fft-binary-exchange', 'p': 64, 'n': 4096")["runs"].list()[0];
  CHECK(run["cost"] == Value(64 * 3222));
  CHECK(run["overhead"] == Value(64 * 3222 - 98304));
  CHECK_THAT(run["karp_flatt"].number(), near((3222.0 / 98304 - 1.0 / 64) / (1 - 1.0 / 64)));
}

TEST_CASE("expect names the term that is off") {
  const auto check = [](const std::string& formula) {
    return ask("'algorithm': 'fft-binary-exchange', 'p': 64, 'n': 4096, 'expect': '" + formula +
               "'")["runs"]
        .list()[0];
  };
  CHECK_FALSE(has_failed(check("t_c*n/p*log2(n) + (t_s + t_w*n/p)*log2(p)")));
  const Value wrong = check("t_c*n/p*log2(n) + t_s*p + t_w*n/p*log2(p)");
  CHECK(has_failed(wrong));
  CHECK(wrong["expected"]["terms"] == json("['t_s']"));
  CHECK_THROWS_AS(check("t_x*n"), InputError);
}

TEST_CASE("repeats under jitter give a median within the range that the jitter allows") {
  const std::string keys =
      "'algorithm': 'fft-binary-exchange', 'p': 64, 'n': 4096, 'repeats': 9, 'jitter': ";
  const Value run = ask(keys + "0.1")["runs"].list()[0];
  const Value& spread = run["spread"];
  CHECK(spread["median"] == run["time"]);
  CHECK(3222 < spread["least"].number());
  CHECK(spread["least"].number() < run["time"].number());
  CHECK(run["time"].number() < spread["most"].number());
  CHECK(spread["most"].number() < 3222 + 0.1 * (1536 + 150));
  CHECK(ask(keys + "1e-7")["runs"].list()[0]["spread"]["digits"].number() >= 7);
}

}  // namespace isocube::test
