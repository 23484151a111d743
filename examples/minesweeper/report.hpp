// An analysed position, written for a terminal or another program.
#pragma once

#include <gridwit/mines/explain.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <string>
#include <vector>

#include "common/terminal.hpp"

namespace minesweeper {

struct Analysis {
  gridwit::mines::View view;
  gridwit::mines::Odds odds;
  /// None if every safe cell is open.
  std::optional<gridwit::mines::Move> best{};
  /// These two are there if they were asked for.
  std::optional<std::vector<gridwit::Cell>> wrong_flags{};
  std::optional<gridwit::mines::Explanation> explanation{};

  [[nodiscard]] const gridwit::mines::Reason* hint() const {
    return explanation && !explanation->reasons.empty() ? explanation->reasons.data() : nullptr;
  }
};

/// A heat map, the certain cells and the best move.
[[nodiscard]] std::string as_text(const Analysis& analysis, const cli::Painter& paint);
[[nodiscard]] std::string as_json(const Analysis& analysis);

/// "41.25%"
[[nodiscard]] std::string percent(double share);

}  // namespace minesweeper
