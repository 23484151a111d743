// Fields that logic alone can clear from a given first cell.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/no_guess/generator.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/logic.hpp>
#include <optional>
#include <utility>

namespace gridwit::mines {

/// How a no-guess field is found.
enum class Origin : std::uint8_t {
  /// It is as likely as any other field that meets the same demands.
  uniform,
  /// It is a random field in which mines were moved wherever logic ran out.
  repaired,
};

struct NoGuessOptions {
  /// The most that a player may need.
  Logic logic = Logic::full;
  /// Whether the field must need that much, so that the level below cannot clear it.
  bool needed = false;
  /// By default `uniform` where that is affordable, and `repaired` elsewhere.
  std::optional<Origin> origin{};
  /// `work` is in the steps of `probabilities`. Without `work` or `time` there is still a limit:
  /// two thousand million steps, and 200,000 more for each cell.
  Limits limits{};
};

struct NoGuessField {
  Field field;
  Origin origin;
};

namespace detail {

[[nodiscard]] inline Meter no_guess_meter(Budget& budget, const Limits& limits, Size size) {
  const auto by_default = 2'000'000'000 + 200'000 * static_cast<std::uint64_t>(size.area());
  return meter_for(budget, {.work = limits.work.value_or(limits.time ? UINT64_MAX : by_default)});
}

[[nodiscard]] inline InputError no_such_field(const Deal& deal, Cell first, Demand demand) {
  const char* const logic = demand.logic == Logic::single  ? "single clues"
                            : demand.logic == Logic::pairs ? "pairs of clues"
                                                           : "full logic";
  return input_error("no field of ", deal.size, " with ", deal.mines,
                     deal.mines == 1 ? " mine" : " mines", " and a zero at ", first,
                     demand.needed ? " both needs and" : "", " can be cleared by ", logic);
}

[[nodiscard]] inline std::optional<NoGuessField> with_origin(std::optional<Field> field,
                                                             Origin origin) {
  return field ? std::optional(NoGuessField{std::move(*field), origin}) : std::nullopt;
}

/// The chance that a random field needs no guess falls exponentially with the number of changes
/// that it takes to repair one. So a repair also tells whether more draws are worth their time.
[[nodiscard]] inline std::optional<NoGuessField> repair_or_draw(NoGuessGenerator& generator,
                                                                Steps more_draws) {
  constexpr int few_changes = 36;
  auto [repaired, changes] = generator.repair();
  if (changes <= few_changes) {
    if (auto drawn = generator.draw(more_draws)) {
      return with_origin(std::move(drawn), Origin::uniform);
    }
  }
  return with_origin(std::move(repaired), Origin::repaired);
}

}  // namespace detail

/// As `no_guess_field`, but it returns the error.
inline Expected<std::optional<NoGuessField>> try_no_guess_field(
    const Deal& deal, Cell first, const NoGuessOptions& options = {}) {
  // What each stage may spend, as its fields times their cells.
  constexpr int first_draws = 32'000, more_draws = 1'000'000, trying_all = 4'000'000;
  if (!detail::size_error(deal.size) && !deal.size.contains(first)) {
    return detail::input_error("the first cell, ", first, ", is off the ", deal.size, " board");
  }
  if (const auto error = detail::deal_error(deal, FirstCell::zero, first)) {
    return *error;
  }
  const int cells = deal.size.area();
  const detail::Demand demand{options.logic, options.needed};
  detail::Budget budget(detail::without_work(options.limits));
  detail::Meter meter = detail::no_guess_meter(budget, options.limits, deal.size);
  detail::NoGuessGenerator generator(deal, first, demand, meter);

  const bool few_fields = generator.has_at_most(trying_all / cells);
  if (options.origin == Origin::repaired && !few_fields) {
    return detail::with_origin(generator.repair().field, Origin::repaired);
  }
  std::optional<Field> field = generator.draw((std::max)(first_draws / cells, 1));
  if (!field && few_fields) {
    field = generator.try_all();
    if (!field && !meter.stopped()) {
      return detail::no_such_field(deal, first, demand);
    }
  } else if (!field && options.origin == Origin::uniform) {
    field = generator.draw(INT64_MAX);
  } else if (!field) {
    return detail::repair_or_draw(generator, (std::max)(more_draws / cells, 16));
  }
  return detail::with_origin(std::move(field), Origin::uniform);
}

/// A field with a zero at `first`, which has been played through from there without a guess; or
/// nothing at a limit. The same arguments give the same field on every platform.
/// Throws an `InputError` if `first` is off the board, if the mines do not fit around it, or if
/// the board is so small that every field was tried and none will do.
[[nodiscard]] inline std::optional<NoGuessField> no_guess_field(
    const Deal& deal, Cell first, const NoGuessOptions& options = {}) {
  return try_no_guess_field(deal, first, options).value();
}

}  // namespace gridwit::mines
