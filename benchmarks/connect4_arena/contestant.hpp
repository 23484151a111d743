// The arena's game and players, in the form that `search::play_match` takes.
#pragma once

#include <gridwit/search/game.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "openings.hpp"
#include "players.hpp"

namespace arena {

/// A move is a column, from 0.
struct Rules {
  Game position;

  [[nodiscard]] search::MoveList<int, Shape::width()> moves() const {
    search::MoveList<int, Shape::width()> list;
    for (const Column column : position.legal_moves()) {
      list.push_back(column.index);
    }
    return list;
  }
  void play(int column) { position.play({column}); }
  [[nodiscard]] int mover() const { return position.ply() % 2; }
  [[nodiscard]] int score() const { return position.is_lost() ? -1 : 0; }
  [[nodiscard]] auto key() const { return position.key().words(); }
};

/// An opening for each pair of games. Those of a very long match come round again.
[[nodiscard]] inline std::vector<Rules> openings_for(int games, const Openings& openings) {
  constexpr int most = 90'000;
  std::vector<Rules> list;
  for (int pair = 0; 2 * pair < games && pair < most; ++pair) {
    list.push_back({openings[pair]});
  }
  return list;
}

/// A copy is a new player of the same description, for another thread.
class Contestant {
 public:
  struct Answer {
    int move = 0;
    Bounds bounds;
  };

  Contestant(std::string description, Settings defaults)
      : description_(std::move(description)),
        defaults_(std::move(defaults)),
        player_(make_player(description_, defaults_)) {}
  Contestant(const Contestant& other) : Contestant(other.description_, other.defaults_) {}
  Contestant(Contestant&&) = default;

  void new_game(std::uint64_t seed) { player_->begin_game(seed); }

  [[nodiscard]] Answer operator()(const Rules& game) {
    const Reply reply = player_->choose(game.position);
    return {reply.column.index, reply.bounds};
  }

 private:
  std::string description_;
  Settings defaults_;
  std::unique_ptr<Player> player_;
};

}  // namespace arena
