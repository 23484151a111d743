// Random fields that fit a position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/solved.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines {

namespace detail {

/// Draws uniformly from the fields that fit. Precondition: the last thing that `census` did was
/// to count the fields of `board`, exactly.
[[nodiscard]] inline Field draw_field(const Board& board, Census& census, Random& random) {
  Field field(board.size());
  std::vector<Spot> cells;
  const auto scatter = [&](std::size_t mines) {
    for (std::size_t laid = 0; laid < mines; ++laid) {
      std::swap(cells[laid], cells[laid + random.below(cells.size() - laid)]);
      field.add_mine(board.cell_of(cells[laid]));
    }
  };
  const int in_interior = census.draw(random, [&](const Group& group, std::uint32_t mines) {
    cells.assign(group.cells.begin(), group.cells.end());
    scatter(mines);
  });
  cells.clear();
  for (Spot spot = 0; spot < board.spots(); ++spot) {
    if (board[spot].kind == Kind::mine) {
      field.add_mine(board.cell_of(spot));
    } else if (board[spot].kind == Kind::unknown && board[spot].open == 0) {
      cells.push_back(spot);
    }
  }
  scatter(static_cast<std::size_t>(in_interior));
  return field;
}

}  // namespace detail

struct SampleOptions {
  std::size_t count = 1;
  std::uint64_t seed = 0;
  /// Bounds the counting that comes before the first draw, as for `probabilities`.
  Limits limits{};
};

/// Independent, exactly uniform draws from the fields that fit the view, or nothing if a limit
/// was reached. Throws an `InputError` if no field fits or the total is not known.
[[nodiscard]] inline std::optional<std::vector<Field>> sample_fields(
    const View& view, const SampleOptions& options = {}) {
  detail::Solved solved = detail::solve(view, options.limits);
  if (!solved.exact) {
    return std::nullopt;
  }
  detail::Budget budget({.work = ~std::uint64_t{0}});
  solved.census.count(solved.board, 0, budget);
  Random random(options.seed);
  std::vector<Field> fields;
  while (fields.size() < options.count) {
    fields.push_back(detail::draw_field(solved.board, solved.census, random));
  }
  return fields;
}

}  // namespace gridwit::mines
