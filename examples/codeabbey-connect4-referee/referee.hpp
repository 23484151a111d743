// The server's side of CodeAbbey's connect four: a game for each token. It knows no sockets.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <gridwit/core/random.hpp>
#include <map>
#include <string>

#include "codeabbey-connect4/protocol.hpp"

namespace codeabbey {

struct RefereeOptions {
  /// The openings, the random opponent's moves and the victory tokens follow from it.
  std::uint64_t seed = 0;
  Seconds move_time = move_limit;
  /// Picks the server's move. If empty, any column with room is as likely as another.
  std::function<Column(const Position&)> opponent{};
  std::function<std::chrono::steady_clock::time_point()> clock = std::chrono::steady_clock::now;
};

class Referee {
 public:
  /// Past this many games in play, a new one displaces the one that has waited longest.
  static constexpr std::size_t max_games = 1024;

  explicit Referee(RefereeOptions options) : options_(std::move(options)) {}

  /// A bad request gets status 400 and a line that names the fault, and changes no game.
  [[nodiscard]] Response answer(std::string_view request);

 private:
  struct Match {
    Position position;
    gridwit::Random random;
    std::chrono::steady_clock::time_point turn_start;
  };

  Reply start(const Token& token);
  Reply play(const Token& token, Column move);
  Reply take_turn(Match& match, Column move) const;

  RefereeOptions options_;
  std::uint64_t games_started_ = 0;
  std::map<std::string, Match> matches_;
};

}  // namespace codeabbey
