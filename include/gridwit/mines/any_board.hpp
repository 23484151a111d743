// Exact odds on a board of any shape: hexagonal, wrapped, three-dimensional or none at all.
#pragma once

#include <gridwit/core/expected.hpp>
#include <gridwit/mines/constraint.hpp>
#include <gridwit/mines/detail/constraints/constraint_counter.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines {

struct ConstraintOdds {
  /// The chance of a mine on each cell. It is 0 or 1 only if that is certain.
  std::vector<double> chances{};
  /// The cells for which it is, in ascending order.
  std::vector<int> safe{};
  std::vector<int> certain_mines{};
};

/// As `probabilities`, but it returns the error.
inline Expected<std::optional<ConstraintOdds>> try_probabilities(const ConstraintSet& set,
                                                                 const OddsOptions& options = {}) {
  if (!options.density && !set.mines) {
    return InputError("the number of mines is not known: give it, or a density");
  }
  for (const auto& error :
       {detail::density_error(options.density), detail::constraint_error(set)}) {
    if (error) {
      return *error;
    }
  }
  detail::Budget budget(detail::without_work(options.limits));
  detail::Meter meter = detail::meter_for(budget, options.limits);
  auto chances = detail::ConstraintCounter(set, meter).run(options.density);
  if (!chances) {
    return chances.error();
  }
  if (!*chances) {
    return {std::nullopt};
  }
  ConstraintOdds odds{std::move(**chances)};
  for (int cell = 0; cell < set.cells; ++cell) {
    if (const double chance = odds.chances.data()[cell]; chance == 0 || chance == 1) {
      (chance == 0 ? odds.safe : odds.certain_mines).push_back(cell);
    }
  }
  return {std::move(odds)};
}

/// Every field that meets the constraints is equally likely, or is weighed by the density. Nothing
/// if a limit was reached. Throws an `InputError` if no field fits, if a constraint is malformed,
/// or if there is neither a total nor a density.
[[nodiscard]] inline std::optional<ConstraintOdds> probabilities(const ConstraintSet& set,
                                                                 const OddsOptions& options = {}) {
  return try_probabilities(set, options).value();
}

}  // namespace gridwit::mines
