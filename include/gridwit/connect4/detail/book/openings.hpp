// The positions of each ply, and the order in which a builder solves them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/book/key.hpp>
#include <gridwit/core/error.hpp>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

/// Whether the moves from so many positions are few enough to list. On 7x6 that reaches ply 12.
constexpr bool can_follow(std::size_t positions, int width) noexcept {
  constexpr std::size_t max_moves = 16'000'000;
  return positions <= max_moves / static_cast<std::size_t>(width);
}

/// The keys of the positions that follow `keys` and are not over, in ascending order. Throws
/// `InputError` unless `can_follow` them.
template <Geometry G>
[[nodiscard]] std::vector<BookKey> successors(std::span<const BookKey> keys, const G& geometry) {
  if (!can_follow(keys.size(), geometry.width())) {
    refuse("ply ", ply_of(keys[0], geometry.width()) + 1, " of ", size_of(geometry),
           " has too many positions for a book");
  }
  std::vector<BookKey> next;
  for (const BookKey key : keys) {
    const BasicPosition<G> position = position_of(key, geometry);
    const auto moves = position.playable() & ~position.mover_threats();
    for (const int bit : position.empty_count() > 1 ? moves : typename G::Board{}) {
      next.push_back(book_key(position.after(column_of(geometry, bit))));
    }
  }
  std::sort(next.begin(), next.end());
  next.erase(std::unique(next.begin(), next.end()), next.end());
  return next;
}

/// The keys of each ply up to `last`, or to the last where a game can go on.
template <Geometry G>
[[nodiscard]] std::vector<std::vector<BookKey>> openings(int last, const G& geometry) {
  std::vector<std::vector<BookKey>> plies{{book_key(BasicPosition<G>(geometry))}};
  while (std::ssize(plies) <= last) {
    std::vector<BookKey> next = successors(plies.back(), geometry);
    if (next.empty()) {
      break;
    }
    plies.push_back(std::move(next));
  }
  return plies;
}

/// Spells the columns from the centre outwards, each from the bottom up: 00 and 01 for the two
/// sides' discs, and 1 for the end of a column.
template <Geometry G>
[[nodiscard]] std::uint64_t centre_first(const BasicPosition<G>& position) noexcept {
  const int width = position.size().width;
  std::uint64_t spelling = 0;
  for (int i = 0; i < width; ++i) {
    const int column = nth_from_centre(width, i).index;
    for (int bit = bit_of(position.geometry(), {0, column}); position.occupied().test(bit); ++bit) {
      spelling = 4 * spelling + (position.mover().test(bit) ? 1 : 0);
    }
    spelling = 2 * spelling + 1;
  }
  return spelling;
}

/// Orders and mirrors positions of one ply so that neighbours differ only near the edges. They lead
/// to the same middle games, and so share proofs. The result holds `oriented_key`s.
template <Geometry G>
[[nodiscard]] std::vector<BookKey> in_solving_order(std::span<const BookKey> keys,
                                                    const G& geometry) {
  std::vector<std::pair<std::uint64_t, BookKey>> spelt;
  for (const BookKey key : keys) {
    const BasicPosition<G> position = position_of(key, geometry);
    const BasicPosition<G> image = position.mirrored();
    spelt.push_back((std::min)(std::pair(centre_first(position), key),
                               std::pair(centre_first(image), oriented_key(image))));
  }
  std::sort(spelt.begin(), spelt.end());
  std::vector<BookKey> ordered(spelt.size());
  std::ranges::transform(spelt, ordered.begin(), [](const auto& pair) { return pair.second; });
  return ordered;
}

}  // namespace gridwit::connect4::detail
