// Placement rules: how a game turns its generator's outputs into the cell of the next mine.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/cell.hpp>

namespace gridwit::mines {

/// What a generator outputs in `Draws` draws, as unsigned numbers.
template <std::size_t Draws>
using Outputs = std::array<std::uint64_t, Draws>;

/// A rule takes `Rule::draws` outputs and names a cell of the board: one placement. A placement on
/// a cell that already has a mine is skipped.
template <class Rule>
concept PlacementRule = (Rule::draws > 0) && requires(Size size, Outputs<Rule::draws> outputs) {
  { Rule::cell(size, outputs) } -> std::same_as<Cell>;
};

/// A rule of one or two draws that says that its cell's number, row by row, is
/// `outputs[0] % r[0]`, plus `outputs[1] % r[1] * r[0]`, where `r` is `Rule::radices(size)`.
/// Such a rule runs in vector lanes.
template <class Rule>
concept RemainderRule = PlacementRule<Rule> &&(Rule::draws <= 2) && requires(Size size) {
  { Rule::radices(size) } -> std::same_as<std::array<int, Rule::draws>>;
};

/// Crazy minesweeper: an output T names row (T / width) mod height and column T mod width.
struct CrazyRule {
  static constexpr std::size_t draws = 1;

  static constexpr Cell cell(Size size, Outputs<draws> outputs) noexcept {
    return size.cell_at(static_cast<int>(outputs[0] % static_cast<std::uint64_t>(size.area())));
  }
  static constexpr std::array<int, draws> radices(Size size) noexcept { return {size.area()}; }
};

/// Windows XP's Minesweeper: the column is an output mod the width, and then the row is an output
/// mod the height.
struct WindowsXpRule {
  static constexpr std::size_t draws = 2;

  static constexpr Cell cell(Size size, Outputs<draws> outputs) noexcept {
    return {.row = static_cast<int>(outputs[1] % static_cast<std::uint64_t>(size.height)),
            .column = static_cast<int>(outputs[0] % static_cast<std::uint64_t>(size.width))};
  }
  static constexpr std::array<int, draws> radices(Size size) noexcept {
    return {size.width, size.height};
  }
};

}  // namespace gridwit::mines
