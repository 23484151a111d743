// What the searches ask of a two-player game of perfect information. A `Game` is one position, with
// the rules as its five member functions:
//
//     moves()      the legal moves, always in the same order; none once the game is over
//     play(move)   makes one of them
//     mover()      whose turn it is; any value will do, so long as the two players' differ
//     score()      for a finished game, how the mover did: above zero is a win, zero a draw
//     key()        a number, or an array of them, that is equal for equal positions alone
//
// A search copies the position for each move, so there is nothing to undo. A pass is a move like
// any other, and a player moves twice when `play` leaves `mover()` as it was.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/search/move_list.hpp>
#include <type_traits>
#include <utility>

namespace gridwit::search {

template <class G>
using MoveOf = std::remove_cvref_t<decltype(*std::declval<const G&>().moves().begin())>;

namespace detail {

using namespace gridwit::detail;

template <class Key>
inline constexpr bool is_key = std::is_integral_v<Key> && sizeof(Key) <= 8;
template <std::size_t Words>
inline constexpr bool is_key<std::array<std::uint64_t, Words>> = Words >= 1;

template <class G>
using MovesOf = std::remove_cvref_t<decltype(std::declval<const G&>().moves())>;

// Each rule is a concept of its own, because a compiler names the one that a type breaks.

template <class G>
concept has_const_moves = requires(const G game) {
  game.moves().begin() != game.moves().end();
};

template <class G>
concept has_comparable_and_trivially_copyable_moves =
    std::equality_comparable<MoveOf<G>> && std::is_trivially_copyable_v<MoveOf<G>>;

// With `std::integral` here, clang 22 turns some sound games down.
template <class G>
concept has_a_move_list_or_max_moves = std::is_integral_v<decltype(MovesOf<G>::capacity)> ||
    std::is_integral_v<decltype(G::max_moves)>;

template <class G>
concept has_play = requires(G game, const MoveOf<G> move) {
  game.play(move);
};

template <class G>
concept has_play_that_changes_the_game = !requires(const G game, const MoveOf<G> move) {
  game.play(move);
};

template <class G>
concept has_const_mover = requires(const G game) {
  { game.mover() } -> std::equality_comparable;
};

template <class G>
concept has_const_integer_score = requires(const G game) {
  { +game.score() } -> std::signed_integral;
};

template <class G>
concept has_const_key_of_64_bits_or_an_array =
    is_key<std::remove_cvref_t<decltype(std::declval<const G&>().key())>>;

}  // namespace detail

template <class G>
concept Game = std::copyable<G> && detail::has_const_moves<G> &&
    detail::has_comparable_and_trivially_copyable_moves<G> &&
    detail::has_a_move_list_or_max_moves<G> && detail::has_play<G> &&
    detail::has_play_that_changes_the_game<G> && detail::has_const_mover<G> &&
    detail::has_const_integer_score<G> && detail::has_const_key_of_64_bits_or_an_array<G>;

}  // namespace gridwit::search
