// Which positions past a book's full plies are worth their bytes. The dearest to search are the
// quiet ones, where neither side has begun a line, since there no move is forced for a long time.
// On 7x6, the quietest fifth of ply 9 takes two fifths of the time, and holds over half of the
// positions that take three times the mean. A learned evaluation foretells that no better.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/book/openings.hpp>
#include <tuple>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
class Tension {
  using Board = typename G::Board;

 public:
  explicit Tension(const G& geometry) {
    const int stride = stride_of(geometry);
    for (const int step : {1, stride, stride - 1, stride + 1}) {
      for (const int start : line_starts(geometry, geometry.cells(), step)) {
        Board& line = lines_.emplace_back();
        for (int i = 0; i < geometry.line; ++i) {
          line.set(start + i * step);
        }
      }
    }
  }

  /// Each point takes about a fifth off the cost of a search. An unblocked line that lacks two
  /// discs is one point, one that lacks a single disc is four, and each ply is three.
  [[nodiscard]] int operator()(const BasicPosition<G>& position) const noexcept {
    int points = 3 * position.ply();
    for (const Board& line : lines_) {
      if ((line & position.mover()).any() != (line & position.opponent()).any()) {
        const int lacking = (line & ~position.occupied()).count();
        points += lacking == 1 ? 4 : lacking == 2 ? 1 : 0;
      }
    }
    return points;
  }

 private:
  std::vector<Board> lines_;
};

/// Up to `count` quiet positions from the plies after that of `keys`: the quietest first, and
/// otherwise as `in_solving_order` gives them. Only those that make the list are followed further.
template <Geometry G>
[[nodiscard]] std::vector<BookKey> quietest_after(std::vector<BookKey> keys, std::size_t count,
                                                  const G& geometry) {
  const Tension<G> tension(geometry);
  const int width = geometry.width();
  // The tension, the ply, the place in that ply's solving order, and the key.
  std::vector<std::tuple<int, int, std::size_t, BookKey>> ranked;
  while (count > 0 && !keys.empty() && ply_of(keys[0], width) < max_book_ply(width)) {
    const int ply = ply_of(keys[0], width) + 1;
    for (const BookKey key : in_solving_order(successors(keys, geometry), geometry)) {
      ranked.emplace_back(tension(position_of(key, geometry)), ply, ranked.size(), key);
    }
    std::sort(ranked.begin(), ranked.end());
    ranked.resize((std::min)(ranked.size(), count));
    keys.clear();
    for (const auto& [points, its_ply, place, key] : ranked) {
      if (its_ply == ply) {
        keys.push_back(key);
      }
    }
  }
  keys.resize(ranked.size());
  std::ranges::transform(ranked, keys.begin(), [](const auto& one) { return std::get<3>(one); });
  return keys;
}

}  // namespace gridwit::connect4::detail
