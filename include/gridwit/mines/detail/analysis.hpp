// The first step of every question about a view: check it, apply the rules, and count its fields.
#pragma once

#include <concepts>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/frontier/field_counter.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>

namespace gridwit::mines::detail {

inline InputError no_total() {
  return input_error("the number of mines is not known: give it, as in a first line WxHxM");
}

/// Returns `attempt(view)`, an `Expected`. If that fails, but would not without the flags, the
/// error says so.
template <std::invocable<const View&> Attempt>
auto blaming_flags(const View& view, Attempt attempt) -> decltype(attempt(view)) {
  auto result = attempt(view);
  if (result) {
    return result;
  }
  View unflagged = view;
  for (const Cell cell : Cells(view.size())) {
    unflagged[cell] = view[cell] == Tile::flag ? Tile::hidden : view[cell];
  }
  if (unflagged == view) {
    return result;
  }
  const auto retry = attempt(unflagged);
  return retry ? input_error("a flag is wrong: with each flag taken as a mine, ",
                             result.error().cause())
               : retry.error();
}

struct Analysis {
  Board board;
  FieldCounter counter;

  /// Fills in the two members. The status is `exact` or `estimated`.
  Expected<CountStatus> run(const View& view, const Limits& limits,
                            std::optional<double> density = {}) {
    if (density && !(*density > 0 && *density < 1)) {
      return input_error("the density must be above 0 and below 1");
    }
    if (!density && !view.mines()) {
      return no_total();
    }
    return blaming_flags(view, [&](const View& tried) -> Expected<CountStatus> {
      Budget budget(without_work(limits));
      Meter meter(budget, meter_options(limits));
      board = Board(tried);
      board.apply_rules();
      const CountStatus status = counter.run(board, meter, density);
      if (status == CountStatus::impossible) {
        return counter.error(board);
      }
      return status;
    });
  }

  /// The chance of a mine on any cell, known or not.
  double chance(Cell cell) const {
    const CellId id = board.id_of(cell);
    if (board[id].kind == Kind::unknown) {
      return counter.chance(id);
    }
    return board[id].kind == Kind::mine ? 1 : 0;
  }
};

}  // namespace gridwit::mines::detail
