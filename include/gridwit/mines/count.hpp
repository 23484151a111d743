// The exact number of fields that fit a position. Needs Boost.Multiprecision, so `mines.hpp` does
// not include it.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines {

using FieldCount = boost::multiprecision::cpp_int;

/// Nothing if a limit was reached. Throws an `InputError` if no field fits or the total is not
/// known.
[[nodiscard]] inline std::optional<FieldCount> count_fields(const View& view,
                                                            const Limits& limits = {}) {
  detail::Budget clock({.time = limits.time, .stop = limits.stop});
  detail::Solved solved = detail::solve(view, {.limits = limits});
  if (!solved.exact) {
    return std::nullopt;
  }
  const detail::Frontier& frontier = solved.census.frontier();
  int mines = solved.board.mines_left();
  std::vector<FieldCount> layouts{1};  // by the mines above the fewest
  std::vector<FieldCount> counts;
  for (const detail::Component* component : frontier.components()) {
    component->count_into(counts);
    const detail::Node& root = component->circuit[*component->roots[0]];
    std::vector<FieldCount> product(layouts.size() + root.terms() - 1);
    for (std::size_t i = 0; i < layouts.size(); ++i) {
      for (std::size_t j = 0; j < root.terms(); ++j) {
        product[i + j] += layouts[i] * counts[root.offset + j];
      }
    }
    layouts = std::move(product);
    mines -= static_cast<int>(root.low);
    if (clock.interrupted()) {
      return std::nullopt;
    }
  }
  FieldCount total = 0;
  FieldCount interior_ways = 1;
  for (int inside = 0; inside <= mines && inside <= frontier.interior(); ++inside) {
    if (const auto outside = static_cast<std::size_t>(mines - inside); outside < layouts.size()) {
      total += interior_ways * layouts[outside];
    }
    interior_ways *= frontier.interior() - inside;
    interior_ways /= inside + 1;
    if (clock.interrupted()) {
      return std::nullopt;
    }
  }
  return total;
}

}  // namespace gridwit::mines
