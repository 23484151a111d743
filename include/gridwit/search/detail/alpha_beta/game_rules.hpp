// Any `Game` as the alpha-beta search sees it. A move's slot is its place in the list of moves.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/search/detail/alpha_beta/flat_kernel.hpp>
#include <gridwit/search/detail/alpha_beta/keys.hpp>
#include <gridwit/search/detail/alpha_beta/score_scale.hpp>
#include <gridwit/search/detail/hooks.hpp>
#include <gridwit/search/evaluation.hpp>
#include <utility>

namespace gridwit::search::detail {

namespace hooks {

template <class G>
concept forcing_moves = requires(G game) {
  game.forcing_moves();
};

template <class G>
concept moves_left = requires(G game) {
  game.moves_left();
};

template <class G>
concept priority = requires(G game, MoveOf<G> move) {
  game.priority(move);
};

}  // namespace hooks

/// No line is followed further, which holds the stack to 4 MiB. A ply keeps two lists of moves,
/// their ranks and two positions there.
template <Game G>
inline constexpr int max_ply = static_cast<int>(std::clamp<std::size_t>(
    (4U << 20U) / (2 * (sizeof(ListOf<G>) + sizeof(G)) + sizeof(int[max_moves<G>])), 1, 255));

template <Game G, Evaluation<G> E>
class GameRules {
 public:
  using Move = MoveOf<G>;

  struct Node {
    G game;
    int ply = 0;
    int side = 0;  ///< Zero for the mover of the root, and one for the other.
    const Node* parent = nullptr;
  };

  struct Moves {
    ListOf<G> list;

    [[nodiscard]] GRIDWIT_INLINE bool none() const { return list.empty(); }
    [[nodiscard]] GRIDWIT_INLINE bool several() const { return list.size() > 1; }
  };

  static constexpr int max_slots = max_moves<G>;
  static constexpr int key_bits = bits_in_key<G>;
  static constexpr int history_size = 2 << move_hash_bits;
  static constexpr int plain_plies = hooks::moves_left<G> ? 5 : 0;
  static constexpr bool calls_a_game = true;
  static constexpr bool follows_forced_moves = false;

  explicit GameRules(E evaluation) : evaluation_(std::move(evaluation)) {}

  Meter* meter = nullptr;
  /// Whether the search is exhaustive. It is then stopped by a line that cannot be followed out.
  bool proving = false;
  /// The furthest ply at which a game was left unfinished.
  int horizon = 0;

  [[nodiscard]] GRIDWIT_FLATTEN GRIDWIT_INLINE static Moves moves(const Node& node) {
    return {is_cut_short(node) ? ListOf<G>{} : detail::legal_moves(node.game)};
  }
  GRIDWIT_INLINE static int slots(const Moves& all) { return all.list.size(); }
  GRIDWIT_INLINE static bool has(const Moves& all, int slot) { return slot < all.list.size(); }
  GRIDWIT_INLINE static const Move& get(const Moves& all, int slot) { return all.list[slot]; }
  GRIDWIT_INLINE static const Move& only(const Moves& all) { return all.list[0]; }

  GRIDWIT_FLATTEN GRIDWIT_INLINE static Node after(auto /*kernel*/, const Node& node,
                                                   const Move& move) {
    Node child{node.game, node.ply + 1, node.side, &node};
    child.game.play(move);
    child.side ^= child.game.mover() == node.game.mover() ? 0 : 1;
    return child;
  }
  GRIDWIT_INLINE static bool same_mover(const Node& node, const Node& child) {
    return node.side == child.side;
  }
  GRIDWIT_FLATTEN GRIDWIT_INLINE static auto key(const Node& node) {
    return detail::words_of_key(node.game);
  }

  GRIDWIT_FLATTEN GRIDWIT_INLINE int result(const Node& node) {
    if (!is_cut_short(node)) {
      return Scale::value_of(detail::checked_score(node.game), discount(node));
    }
    if (proving) {
      meter->stop();
    }
    return 0;
  }

  /// Quiescence search: the mover may settle for the estimate, or make a forcing move.
  GRIDWIT_FLATTEN GRIDWIT_INLINE int estimate(const Node& node, [[maybe_unused]] int alpha,
                                              [[maybe_unused]] int beta) {
    if (is_cut_short(node) || detail::is_over(node.game)) {
      return result(node);
    }
    horizon = (std::max)(horizon, node.ply);
    int best = clamped(evaluation_(node.game), max_estimate);
    if constexpr (hooks::forcing_moves<G>) {
      if (best < beta) {
        best = try_forcing_moves(node, best, alpha, beta);
      }
    }
    return best;
  }

  GRIDWIT_INLINE static int ceiling(const Node& node) {
    return Scale::value_of(max_score<G>, discount(node));
  }
  GRIDWIT_INLINE static int discount(const Node& node) { return hooks::repeats<G> ? node.ply : 0; }

  GRIDWIT_INLINE static int history_index(const Node& node, const Move& move) {
    return 2 * detail::hash_of_move(move) + node.side;
  }
  GRIDWIT_FLATTEN GRIDWIT_INLINE static int priority(auto /*kernel*/, const Node& node,
                                                     [[maybe_unused]] const Move& move) {
    if constexpr (hooks::priority<G>) {
      return clamped(node.game.priority(move), max_priority);
    } else {
      return 0;
    }
  }

 private:
  using Scale = ScoreScale<G>;
  static constexpr int max_priority = 500'000;

  GRIDWIT_INLINE static int clamped(std::integral auto number, int size) {
    return static_cast<int>(
        std::clamp<std::int64_t>(static_cast<std::int64_t>(number), -size, size));
  }

  /// Whether the line has come back to a position or is too long. Either counts as a draw.
  GRIDWIT_INLINE static bool is_cut_short(const Node& node) {
    if constexpr (hooks::repeats<G>) {
      const auto own = node.game.key();
      for (const Node* earlier = node.parent; earlier != nullptr; earlier = earlier->parent) {
        if (earlier->side == node.side && earlier->game.key() == own) {
          return true;
        }
      }
    }
    return node.ply > max_ply<G>;
  }

  GRIDWIT_NOINLINE int try_forcing_moves(const Node& node, int best, int alpha, int beta) {
    for (const Move& move : node.game.forcing_moves()) {
      if (best >= beta || !meter->spend(1)) {
        break;
      }
      alpha = (std::max)(alpha, best);
      const Node child = after(nullptr, node, move);
      const int sign = same_mover(node, child) ? 1 : -1;
      const int value = estimate(child, sign > 0 ? alpha : -beta, sign > 0 ? beta : -alpha);
      best = (std::max)(best, sign * value);
    }
    return best;
  }

  [[no_unique_address]] E evaluation_;
};

}  // namespace gridwit::search::detail
