// The moves that lead to a position, kept so that a message can show them.
#pragma once

#include <concepts>
#include <gridwit/search/game.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

namespace gridwit::search::detail {

/// A move as its own `<<` or `to_string` writes it, or as a number; nothing if it has no such form.
template <class Move>
[[nodiscard]] std::optional<std::string> text_of_move(const Move& move) {
  if constexpr (std::integral<Move>) {
    return std::to_string(+move);
  } else if constexpr (requires(std::ostream & out) { out << move; }) {
    std::ostringstream out;
    out << move;
    return out.str();
  } else if constexpr (requires { std::string(to_string(move)); }) {
    return std::string(to_string(move));
  } else if constexpr (std::is_enum_v<Move>) {
    return std::to_string(+static_cast<std::underlying_type_t<Move>>(move));
  } else {
    return std::nullopt;
  }
}

template <class Move>
struct Step {
  Move move;
  /// Its place in `moves()`, from zero. A move that cannot be printed is shown by it, as in `#3`.
  int index = 0;

  [[nodiscard]] std::string text() const {
    return detail::text_of_move(move).value_or(std::string("#").append(std::to_string(index)));
  }
};

template <Game G>
using Path = std::vector<Step<MoveOf<G>>>;

/// "at the start", or "after 4 0 8". A long path loses its middle.
template <class Move>
[[nodiscard]] std::string place_after(const std::vector<Step<Move>>& path) {
  constexpr std::size_t shown_at_each_end = 100;
  std::string text = path.empty() ? "at the start" : "after";
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i < shown_at_each_end || path.size() - i <= shown_at_each_end) {
      text.append(" ").append(path[i].text());
    } else if (i == shown_at_each_end) {
      text += " ...";
    }
  }
  return text;
}

/// Where `move` is in `moves`, if it is there.
template <class Moves, class Move>
[[nodiscard]] std::optional<int> index_of(Moves&& moves, const Move& move) {
  int index = 0;
  for (const auto& listed_move : moves) {
    if (listed_move == move) {
      return index;
    }
    ++index;
  }
  return std::nullopt;
}

}  // namespace gridwit::search::detail
