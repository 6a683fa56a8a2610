#include "algorithms/common/round_costs.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "algorithms/common/axes.hpp"

namespace isocube {
namespace {

/// `crossing` messages share the link between the halves of a bisection network.
std::vector<Formula> bit_round_costs(const Traffic& traffic, const std::string& grid_words,
                                     const std::string& bus_words, const char* crossing) {
  return {{"on_hypercube || on_complete && is_pow2(p)", "d*(t_s + t_h) + t_w*" + traffic.words},
          {"on_grid && cut_through && is_pow2(p)", "d*t_s + t_h*span + t_w*" + grid_words},
          {"on_bus && is_pow2(p)", "d*(t_s + t_h) + t_w*" + bus_words},
          {"on_bisection && cut_through && is_pow2(p) && p > 1",
           fmt::format("d*t_s + t_h*(2*d + 1) + t_w*({} + {}*max(0, {}/width - 1))", traffic.words,
                       traffic.top_words, crossing)}};
}

template <int Power>
double sum_over_sides(const Problem& problem) {
  double sum = 0;
  for (const Rank side : mesh_sides(problem)) {
    sum += std::pow(side - 1, Power);
  }
  return sum;
}

}  // namespace

std::vector<Formula> exchange_costs(const Traffic& traffic) {
  return bit_round_costs(traffic, traffic.word_hops, "p*" + traffic.words, "p/2");
}

std::vector<Formula> tree_costs(const Traffic& traffic, const std::string& bus_words) {
  std::vector<Formula> costs = bit_round_costs(traffic, traffic.words, bus_words, "1");
  costs.push_back({"on_grid && is_pow2(p)", "d*t_s + t_h*span + t_w*" + traffic.word_hops});
  return costs;
}

Definition doubling_block_hops() {
  return {"C",
          "the sum, over the bits j of a rank, of 2^j times the links that bit j spans on a grid",
          [](const Problem& problem) {
            double sum = 0;
            double blocks = 1;
            for (const Rank side : problem.sides) {
              for (Rank links = 1; links < side; links *= 2, blocks *= 2) {
                sum += blocks * links;
              }
            }
            return sum;
          }};
}

std::vector<Rank> sides_of(Form form, const Problem& problem) {
  if (form == Form::mesh) {
    return mesh_sides(problem);
  }
  return form == Form::ring ? std::vector{problem.p} : std::vector<Rank>(floor_log2(problem.p), 2);
}

std::string steps_of(Form form) {
  return std::array{"(p-1)", "S", "d"}[static_cast<std::size_t>(form)];
}

std::string suffix_of(Form form) {
  return std::array{"-ring", "-mesh", "-hypercube"}[static_cast<std::size_t>(form)];
}

std::string on_own_network(Form form) {
  return fmt::format("(on_{} || on_complete)",
                     std::array{"ring", "torus", "hypercube"}[static_cast<std::size_t>(form)]);
}

std::vector<Definition> mesh_definitions() {
  return {{"S", "the sum of side - 1 over the network's grid, or else over the squarest one",
           sum_over_sides<1>},
          {"Q", "the sum of (side - 1)^2 over the same grid", sum_over_sides<2>}};
}

/// No two routes of a step meet on a grid or a hypercube, but those that wrap round are longer.
std::vector<Formula> passing_costs(Form form, const Traffic& traffic) {
  if (form == Form::hypercube) {
    return exchange_costs(traffic);
  }
  const std::string steps = steps_of(form);
  const std::string transfer = " + t_w*" + traffic.words;
  std::vector<Formula> costs{
      {on_own_network(form), steps + "*(t_s + t_h)" + transfer},
      {"(on_grid || on_hypercube) && cut_through && t_h == 0", steps + "*t_s" + transfer},
      {"on_bus", steps + "*(t_s + t_h) + t_w*p*" + traffic.words}};
  if (form == Form::mesh) {
    costs.push_back({"on_mesh && cut_through && lockstep", "S*t_s + t_h*Q" + transfer});
  } else {
    costs.push_back({"on_mesh && cut_through && lockstep", "(p-1)*(t_s + t_h*span)" + transfer});
    costs.push_back({"on_hypercube && cut_through && lockstep", "(p-1)*(t_s + t_h*d)" + transfer});
  }
  return costs;
}

void adopt_form(Algorithm& algorithm, Form form) {
  if (form == Form::mesh) {
    algorithm.definitions = mesh_definitions();
  } else if (form == Form::hypercube) {
    algorithm.requirements.push_back(p_is_power_of_two());
  }
  algorithm.messages = "p*" + steps_of(form);
}

std::vector<Formula> restated(std::vector<Formula> formulas, std::string_view pattern,
                              std::string_view when) {
  for (Formula& formula : formulas) {
    formula.is = fmt::format(fmt::runtime(pattern), formula.is);
    if (!when.empty()) {
      const bool has_choice = formula.when.find("||") != std::string::npos;
      formula.when =
          fmt::format(fmt::runtime(has_choice ? "{} && ({})" : "{} && {}"), when, formula.when);
    }
  }
  return formulas;
}

void append(std::vector<Formula>& formulas, const std::vector<Formula>& more) {
  formulas.insert(formulas.end(), more.begin(), more.end());
}

}  // namespace isocube
