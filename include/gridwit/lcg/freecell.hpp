// Microsoft FreeCell's deal, run backward: from the first cards to the deal's number.
//
// The game seeds `rand()` with the number. It deals card `rand() % cards_left`, and moves the last
// card into its place. FreeCell Pro and Freecell Solver go on to 2^33 - 1, with two more rules.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <gridwit/core/text.hpp>
#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/solve.hpp>
#include <span>
#include <string>
#include <vector>

namespace gridwit::lcg {

namespace detail {

/// How the deals from `first` to `last` choose a card: (output + addend) mod the cards left.
struct DealRule {
  Seed first, last;
  BitRange bits;
  std::uint64_t addend;
};

inline constexpr std::array<DealRule, 3> deal_rules{{{0, 0x7FFF'FFFF, {30, 16}, 0},
                                                     {0x8000'0000, 0xFFFF'FFFF, {30, 16}, 0x8000},
                                                     {0x1'0000'0000, 0x1'FFFF'FFFF, {31, 16}, 1}}};

[[nodiscard]] inline Problem freecell_problem(std::span<const std::string> cards,
                                              const DealRule& rule) {
  std::vector<std::string> deck;
  for (const char rank : std::string_view("a23456789tjqk")) {
    for (const char suit : std::string_view("cdhs")) {
      deck.push_back({rank, suit});
    }
  }
  Problem problem({.recurrence = msvc.recurrence, .output_bits = rule.bits});
  problem.seeded_from({rule.first, rule.last});
  for (const std::string& card : cards) {
    const std::string name = lower_case(card.starts_with("10") ? 't' + card.substr(2) : card);
    const auto place = std::find(deck.begin(), deck.end(), name);
    if (place == deck.end()) {
      gridwit::detail::refuse(quote(card), " is no card, or was dealt already");
    }
    const Modulus left(deck.size());
    const auto index = static_cast<std::uint64_t>(place - deck.begin());
    problem.saw(mod(deck.size()), left.subtract(index, left.reduce(rule.addend)));
    std::swap(*place, deck.back());
    deck.pop_back();
  }
  return problem;
}

}  // namespace detail

/// The deals up to 2^33 - 1 that start with these cards, row by row: each solution's `seed` is a
/// number, and they ascend. A card is written like "AC", "td" or "10H". The limits apply to each of
/// three searches. Throws `InputError` for a card that is none, or that comes twice.
[[nodiscard]] inline Found freecell_deals(std::span<const std::string> cards,
                                          SolveOptions options = {}) {
  Found all{.coverage = Coverage::complete, .estimate = {.states = 0}};
  const std::size_t most = options.max_solutions;
  for (const detail::DealRule& rule : detail::deal_rules) {
    options.max_solutions = all.solutions.size() < most ? most - all.solutions.size()
                                                        : (std::min<std::size_t>)(most, 1);
    const Found part = solve(detail::freecell_problem(cards, rule), options);
    all.solutions.insert(all.solutions.end(), part.solutions.begin(), part.solutions.end());
    all.coverage = all.complete() ? part.coverage : all.coverage;
    all.method = rule.first == 0 ? part.method : all.method;
    all.estimate.states += part.estimate.states;
    all.estimate.spare_bits = part.estimate.spare_bits;
    all.work += part.work;
  }
  if (all.solutions.size() > most) {
    all.solutions.resize(most);
    all.coverage = all.complete() ? Coverage::too_many : all.coverage;
  }
  all.estimate.more_values = detail::values_to_settle(
      all.estimate.states,
      detail::one_more_value(detail::freecell_problem(cards, detail::deal_rules[0])));
  return all;
}

}  // namespace gridwit::lcg
