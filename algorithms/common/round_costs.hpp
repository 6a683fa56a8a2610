// The exact times of the two patterns that most collectives and all-to-alls are made of: a round
// across each bit of the rank, and passing messages round the rings of a grid.
#pragma once

#include "sim/run/algorithm.hpp"

namespace isocube {

/// The words that one node sends, as expressions that can follow "t_w*".
struct Traffic {
  /// In all rounds together.
  std::string words;
  /// The same, with each round's words times the links between its partners on a grid.
  std::string word_hops{};
  /// In the round across the highest bit.
  std::string top_words{};
};

/// log p rounds in which every node swaps with its partner across one bit.
std::vector<Formula> exchange_costs(const Traffic& traffic);
/// log p rounds down or up a binomial tree. `traffic` is the root's; `bus_words` is everyone's.
std::vector<Formula> tree_costs(const Traffic& traffic, const std::string& bus_words);
/// C, for `word_hops` when the round across bit j carries 2^j blocks.
Definition doubling_block_hops();

/// The grid that a schedule is written for. It runs on any network.
enum class Form : std::uint8_t { ring, mesh, hypercube };

std::vector<Rank> sides_of(Form form, const Problem& problem);
/// The steps that it takes to pass once round every axis.
std::string steps_of(Form form);
/// "-ring", "-mesh" or "-hypercube".
std::string suffix_of(Form form);
/// S, the steps of the mesh form, and Q, their longest routes where there are no wrap links.
std::vector<Definition> mesh_definitions();
/// Every node sends to the next along each axis, side − 1 times.
std::vector<Formula> passing_costs(Form form, const Traffic& traffic);
/// The condition that the network is the one that `form` is written for, or has all its links.
std::string on_own_network(Form form);
/// Gives `algorithm` the definitions, requirements and message count of one pass in this form.
void adopt_form(Algorithm& algorithm, Form form);

/// `formulas`, each put in place of the {} in `pattern`, and holding only if `when` does too.
std::vector<Formula> restated(std::vector<Formula> formulas, std::string_view pattern,
                              std::string_view when = "");
void append(std::vector<Formula>& formulas, const std::vector<Formula>& more);

}  // namespace isocube
