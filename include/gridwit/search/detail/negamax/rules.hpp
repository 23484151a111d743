// What the alpha-beta search knows of a game. `GameRules` makes this out of any `Game`, and connect
// four has a tuned one of its own. Each thread has a copy.
#pragma once

#include <concepts>
#include <gridwit/detail/simd/dispatch.hpp>

namespace gridwit::detail::negamax {

/// A node's moves lie in numbered slots, some of which may be empty. The table stores a slot and
/// not a move, so what it suggests is either legal or seen to be missing. Values are for the mover.
template <class R>
concept Rules = requires(R rules, typename R::Node node, typename R::Moves moves,
                         typename R::Move move, int number) {
  R::max_slots + R::key_bits + R::history_size + R::plain_plies;
  // Whether only nodes with several moves may be estimated.
  { R::follows_forced_moves } -> std::convertible_to<bool>;

  { rules.moves(node) } -> std::same_as<decltype(moves)>;
  moves.none() || moves.several();
  rules.slots(moves) + rules.has(moves, number);
  move = rules.get(moves, number);
  move = rules.only(moves);
  { rules.after(simd::On<Kernel::portable>{}, node, move) } -> std::same_as<decltype(node)>;
  { rules.same_mover(node, node) } -> std::same_as<bool>;
  rules.key(node);

  // The value where there are no moves, at the horizon given alpha and beta, and at the most.
  rules.result(node) + rules.estimate(node, number, number) + rules.ceiling(node);
  // By how much a win's value has been lowered for the node's distance from the root.
  rules.discount(node);

  rules.history_index(node, move) + rules.priority(simd::On<Kernel::portable>{}, node, move);
};

/// Rules that keep a second history, of each move as a reply to the one before, as connect four's
/// `Replies` does. Their order of moves is then good enough for the search to reduce by history,
/// and to skip late moves.
template <class R>
concept Selective = requires(R rules) {
  rules.replies;
};

}  // namespace gridwit::detail::negamax
