// The exact solver for games whose positions repeat. A depth-first search cannot prove their draws:
// what it finds below a repetition depends on the path, and so cannot go into a table. This lists
// every position that can be reached, and then finds their scores for games of at most 1, 2, 3...
// plies, with a draw if time runs out. A score only moves away from zero as the rounds go by, and
// one that is still zero when a round changes nothing is a draw.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/search/detail/alpha_beta/keys.hpp>
#include <gridwit/search/detail/alpha_beta/score_scale.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::search::detail {

template <Game G>
class PositionGraph {
 public:
  struct Solution {
    int score;
    int slot;
  };

  /// Sets aside about `bytes`, which later calls stay within.
  explicit PositionGraph(std::size_t bytes)
      : capacity_((std::min)(bytes / bytes_a_position, std::size_t{1} << 27U) + 1),
        index_(2 * capacity_) {
    games_.reserve(capacity_);
    vertices_.reserve(capacity_);
    edges_.reserve(edges_a_position * capacity_);
  }

  void begin(const G& root) {
    games_.clear();
    vertices_.clear();
    edges_.clear();
    listed_ = scored_ = 0;
    round_ = 1;
    last_change_ = 0;
    overflowed_ = false;
    number_of(root);
  }

  /// Goes on from where the last call stopped. Nothing if the meter stops or the graph is too
  /// large.
  std::optional<Solution> solve(Meter& meter) {
    while (listed_ < games_.size() && !overflowed_ && !meter.stopped()) {
      list_moves(meter);
    }
    if (overflowed_) {
      return std::nullopt;
    }

    while (round_ <= last_change_ + 1) {
      if (!meter.spend(1)) {
        return std::nullopt;
      }
      score_next();
    }
    return best_move();
  }

 private:
  struct Vertex {
    std::uint32_t place = 0;  ///< Where the index names it.
    std::uint32_t first_edge = 0;
    std::uint32_t end_edge = 0;
    int round = 0;   ///< In which its score last changed, which is the plies that the game lasts.
    int score[2]{};  ///< After an even and after an odd round.
  };

  struct Edge {
    std::uint32_t to : 31;
    bool same_mover : 1;
  };

  static constexpr std::size_t edges_a_position = max_moves<G> < 12 ? max_moves<G> : 12;
  static constexpr std::size_t bytes_a_position =
      sizeof(G) + sizeof(Vertex) + edges_a_position * sizeof(Edge) + 2 * sizeof(std::uint32_t);

  /// Adds the position if it is new. The index is probed linearly, and is never cleared: a place is
  /// in use only if the vertex that it names points back at it.
  std::uint32_t number_of(const G& game) {
    for (auto place = static_cast<std::uint32_t>(detail::hash_of_key(game) % index_.size());;) {
      std::uint32_t& number = index_[place];
      if (number >= games_.size() || vertices_[number].place != place) {
        number = static_cast<std::uint32_t>(games_.size());
        games_.push_back(game);
        vertices_.push_back({.place = place});
        return number;
      }
      if (games_[number].key() == game.key()) {
        return number;
      }
      place = place + 1 < index_.size() ? place + 1 : 0;
    }
  }

  void list_moves(Meter& meter) {
    const G& game = games_[listed_];
    Vertex& vertex = vertices_[listed_++];
    vertex.first_edge = static_cast<std::uint32_t>(edges_.size());
    for (const auto& move : game.moves()) {
      overflowed_ = games_.size() == capacity_ || edges_.size() == edges_.capacity();
      if (overflowed_) {
        return;
      }
      const G next = detail::after(game, move);
      edges_.push_back({number_of(next) & 0x7FFF'FFFFU, next.mover() == game.mover()});
      meter.spend(1);
    }
    vertex.end_edge = static_cast<std::uint32_t>(edges_.size());
    if (vertex.first_edge == vertex.end_edge) {
      vertex.score[0] = vertex.score[1] = detail::checked_score(game);
    }
  }

  /// As of the last round.
  [[nodiscard]] int score_through(Edge edge) const {
    const int score = vertices_[edge.to].score[(round_ - 1) % 2];
    return edge.same_mover ? score : -score;
  }

  void score_next() {
    Vertex& vertex = vertices_[scored_];
    if (vertex.first_edge != vertex.end_edge) {
      int best = -max_score<G>;
      for (std::uint32_t edge = vertex.first_edge; edge != vertex.end_edge; ++edge) {
        best = (std::max)(best, score_through(edges_[edge]));
      }
      if (best != vertex.score[(round_ - 1) % 2]) {
        vertex.round = last_change_ = round_;
      }
      vertex.score[round_ % 2] = best;
    }
    if (++scored_ == vertices_.size()) {
      scored_ = 0;
      ++round_;
    }
  }

  /// Of equal wins the fastest, so that the game does end, and of equal losses the slowest.
  [[nodiscard]] Solution best_move() const {
    const auto merit = [&](int slot) {
      const Edge edge = edges_[static_cast<std::size_t>(slot)];
      const int score = score_through(edge);
      return std::pair(score, score > 0 ? -vertices_[edge.to].round : vertices_[edge.to].round);
    };
    int best = 0;
    for (int slot = 1; slot < static_cast<int>(vertices_[0].end_edge); ++slot) {
      best = merit(slot) > merit(best) ? slot : best;
    }
    return {merit(best).first, best};
  }

  std::size_t capacity_;
  std::vector<std::uint32_t> index_;
  std::vector<G> games_;
  std::vector<Vertex> vertices_;
  std::vector<Edge> edges_;
  std::size_t listed_ = 0;
  std::size_t scored_ = 0;
  int round_ = 0;
  int last_change_ = 0;
  bool overflowed_ = false;
};

/// Only a game whose positions repeat needs one.
template <Game G>
auto make_graph([[maybe_unused]] std::size_t bytes) {
  if constexpr (hooks::repeats<G>) {
    return PositionGraph<G>(bytes);
  } else {
    return nullptr;
  }
}

}  // namespace gridwit::search::detail
