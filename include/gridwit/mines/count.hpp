// The exact number of fields that fit a position. Needs Boost.Multiprecision, so `mines.hpp` does
// not include it.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/analysis.hpp>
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
                                                              Meter& meter) {
  std::vector<FieldCount> layouts{1};
  std::vector<FieldCount> counts;
  std::size_t fewest = 0;
  for (const Component* component : frontier.components) {
    if (!reserve_time(meter, 10 * component->circuit.multiplications)) {
      return {};
    }
    counts.assign(static_cast<std::size_t>(component->circuit.coefficients), 0);
    component->count_into(counts.data());
    const FieldCount* const factor = counts.data() + component->root().offset;
    const auto terms = static_cast<std::size_t>(component->root().terms());
    std::vector<FieldCount> product(layouts.size() + terms - 1);
    for (std::size_t i = 0; i < layouts.size(); ++i) {
      for (std::size_t j = 0; j < terms; ++j) {
        product[i + j] += layouts[i] * factor[j];
        if (!meter.spend(10 + words_in(layouts[i]) * words_in(factor[j]))) {
          return {};
        }
      }
    }
    layouts = std::move(product);
    fewest += static_cast<std::size_t>(component->root().low);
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
  detail::Budget budget(detail::without_work(options.limits));
  detail::Meter meter = detail::meter_for(budget, options.limits);
  detail::Analysis analysis;
  detail::raise_if(analysis.run(view, options.limits));
  if (!analysis.exact) {
    return std::nullopt;
  }
  const std::vector<FieldCount> layouts = frontier_layouts(analysis.counter.frontier(), meter);
  const int cells = analysis.counter.frontier().interior;
  const int mines = analysis.board.mines_left();
  FieldCount total = 0;
  FieldCount interior_ways = 1;
  for (int inside = 0; inside <= (std::min)(mines, cells) && !meter.stopped(); ++inside) {
    if (const auto outside = static_cast<std::size_t>(mines - inside); outside < layouts.size()) {
      total += interior_ways * layouts[outside];
      meter.spend(detail::words_in(interior_ways) * detail::words_in(layouts[outside]));
    }
    interior_ways *= cells - inside;
    interior_ways /= inside + 1;
    meter.spend(4 * detail::words_in(interior_ways));
  }
  return meter.stopped() ? std::nullopt : std::optional(total);
}

}  // namespace gridwit::mines
