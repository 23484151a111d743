// The reasons for a position's certain cells, and the easiest of them as a hint.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/analysis.hpp>
#include <gridwit/mines/detail/reasons/reason_finder.hpp>
#include <gridwit/mines/reason.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace gridwit::mines {

struct Explanation {
  /// One for each hidden cell that is certain, the easiest first: those that do without the total,
  /// then by the number of clues, then safe cells before mines, then row by row.
  std::vector<Reason> reasons{};
  /// False if a limit was reached. Each reason still holds, but some cells may have none.
  bool complete = true;
};

struct ExplainOptions {
  /// `work` bounds the counting, as for `probabilities`, and then the search for reasons.
  Limits limits{};
};

namespace detail {

enum class Wanted : std::uint8_t { all, easiest };

/// Adds the claims that `analysis` proves and `claimed` lacks.
inline void add_claims(const View& view, const Analysis& analysis, Reason like,
                       Grid<std::uint8_t>& claimed, Explanation& claims) {
  claims.complete &= analysis.exact;
  for (const Cell cell : Cells(view.size())) {
    const double chance = view[cell] == Tile::hidden ? analysis.chance(cell) : 0.5;
    if ((chance == 0 || chance == 1) && std::exchange(claimed[cell], 1) == 0) {
      like.cell = cell;
      like.mine = chance == 1;
      claims.reasons.push_back(like);
    }
  }
}

/// The certain cells, as reasons that lack their clues.
inline Expected<Explanation> claims_of(const View& view, const Limits& limits) {
  Budget budget(without_work(limits));
  Explanation claims;
  Grid<std::uint8_t> claimed(view.size());
  Analysis analysis;
  // Any density gives the cells that are certain whatever the total.
  if (const auto error = analysis.run(view, limits, 0.5)) {
    return *error;
  }
  add_claims(view, analysis, {}, claimed, claims);
  if (view.mines() && claims.complete) {
    if (const auto error = analysis.run(view, {budget.time_left(), limits.work, limits.stop})) {
      return *error;
    }
    add_claims(view, analysis, {.total = true}, claimed, claims);
  }
  return claims;
}

inline void sort_by_ease(std::vector<Reason>& reasons) {
  std::sort(reasons.begin(), reasons.end(), [](const Reason& one, const Reason& other) {
    return std::tuple(one.total, one.clues.size(), one.mine, one.cell) <
           std::tuple(other.total, other.clues.size(), other.mine, other.cell);
  });
}

/// A search leaves no clue to spare, but may miss a shorter proof. That matters for the easiest.
inline void shorten_the_easiest(std::vector<Reason>& reasons, ReasonFinder& finder) {
  if (!reasons.empty() && reasons[0].clues.size() > 3) {
    for (auto reason = reasons.begin(); reason != reasons.end() && !reason->total; ++reason) {
      if (finder.by_three(*reason)) {
        std::rotate(reasons.begin(), reason, reason + 1);
        return;
      }
    }
  }
}

inline Expected<Explanation> find_reasons(const View& view, const Limits& limits, Wanted wanted) {
  Budget budget(without_work(limits));
  Expected<Explanation> claims = claims_of(view, limits);
  if (!claims) {
    return claims;
  }
  Meter meter = meter_for(budget, limits);
  ReasonFinder finder(view, meter);
  Explanation found{.complete = claims->complete};
  std::vector<Reason> harder;
  for (Reason& claim : claims->reasons) {
    (finder.by_rule(claim) ? found.reasons : harder).push_back(std::move(claim));
  }
  const bool has_easy_ones = !found.reasons.empty();
  for (Reason& claim : harder) {
    if (wanted == Wanted::easiest && (has_easy_ones || (claim.total && !harder[0].total))) {
      break;
    }
    if (finder.by_search(claim)) {
      found.reasons.push_back(claim);
    }
  }
  sort_by_ease(found.reasons);
  shorten_the_easiest(found.reasons, finder);
  found.complete &= !meter.stopped();
  return found;
}

}  // namespace detail

/// As `explain`, but it returns the error.
inline Expected<Explanation> try_explain(const View& view, const ExplainOptions& options = {}) {
  return detail::find_reasons(view, options.limits, detail::Wanted::all);
}

/// A flag counts as a mine, and needs no proof. The view need not have a total.
/// Throws an `InputError` if no field fits.
[[nodiscard]] inline Explanation explain(const View& view, const ExplainOptions& options = {}) {
  return try_explain(view, options).value();
}

/// The first reason that `explain` would give, at less cost. There is none if no cell is certain,
/// or if a limit came before any was found. Throws as `explain` does.
[[nodiscard]] inline std::optional<Reason> hint(const View& view,
                                                const ExplainOptions& options = {}) {
  const Explanation found =
      detail::find_reasons(view, options.limits, detail::Wanted::easiest).value();
  return found.reasons.empty() ? std::nullopt : std::optional(found.reasons[0]);
}

}  // namespace gridwit::mines
