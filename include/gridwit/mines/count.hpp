// The exact number of fields that fit a position. Needs Boost.Multiprecision, so `mines.hpp` does
// not include it.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/solved.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines {

using FieldCount = boost::multiprecision::cpp_int;

namespace detail {

/// The machine words in a count, for charging arithmetic on it.
[[nodiscard]] inline std::uint64_t words_in(const FieldCount& count) noexcept {
  return count.backend().size();
}

/// The layouts of the whole frontier, by their mines, or nothing if the budget runs out.
[[nodiscard]] inline std::vector<FieldCount> frontier_layouts(const Frontier& frontier,
                                                              Budget& budget) {
  std::vector<FieldCount> layouts{1};
  std::vector<FieldCount> counts;
  std::size_t fewest = 0;
  for (const Component* component : frontier.components()) {
    if (!budget.expect(10 * component->circuit.multiplications())) {
      return {};
    }
    component->count_into(counts);
    const Node& root = component->circuit[*component->roots[0]];
    std::vector<FieldCount> product(layouts.size() + root.terms() - 1);
    for (std::size_t i = 0; i < layouts.size(); ++i) {
      for (std::size_t j = 0; j < root.terms(); ++j) {
        product[i + j] += layouts[i] * counts[root.offset + j];
        if (!budget.spend(10 + words_in(layouts[i]) * words_in(counts[root.offset + j]))) {
          return {};
        }
      }
    }
    layouts = std::move(product);
    fewest += root.low;
  }
  layouts.insert(layouts.begin(), fewest, 0);
  return layouts;
}

}  // namespace detail

struct CountOptions {
  /// `work` bounds the counting, as for `probabilities`, and then the long arithmetic.
  Limits limits{};
};

/// Nothing if a limit was reached.
/// Throws an `InputError` if no field fits or the total is not known.
[[nodiscard]] inline std::optional<FieldCount> count_fields(const View& view,
                                                            const CountOptions& options = {}) {
  detail::Budget budget(options.limits);
  detail::Solved solved = detail::solve(view, options.limits);
  if (!solved.exact) {
    return std::nullopt;
  }
  const std::vector<FieldCount> layouts = frontier_layouts(solved.census.frontier(), budget);
  const int cells = solved.census.frontier().interior();
  const int mines = solved.board.mines_left();
  FieldCount total = 0;
  FieldCount interior_ways = 1;
  for (int inside = 0; inside <= std::min(mines, cells) && !budget.exhausted(); ++inside) {
    if (const auto outside = static_cast<std::size_t>(mines - inside); outside < layouts.size()) {
      total += interior_ways * layouts[outside];
      budget.spend(detail::words_in(interior_ways) * detail::words_in(layouts[outside]));
    }
    interior_ways *= cells - inside;
    interior_ways /= inside + 1;
    budget.spend(4 * detail::words_in(interior_ways));
  }
  return budget.exhausted() ? std::nullopt : std::optional(total);
}

}  // namespace gridwit::mines
