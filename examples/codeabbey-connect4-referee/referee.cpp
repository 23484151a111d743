#include "codeabbey-connect4-referee/referee.hpp"

#include <algorithm>
#include <gridwit/connect4/notation.hpp>

namespace codeabbey {
namespace {

using gridwit::Random;
using gridwit::connect4::to_state;

Column random_move(const Position& position, Random& random) {
  const std::vector<Column> moves = position.legal_moves();
  return moves[random.below(moves.size())];
}

/// One mark of each player, either on top of the other, and the client to move.
Position random_opening(Random& random) {
  Position position;
  for (int marks = 0; marks < 2; ++marks) position.play(random_move(position, random));
  return random.below(2) == 0 ? position : Position(position.opponent(), position.occupied());
}

std::string victory_token(Random& random) {
  constexpr std::string_view base64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string token(22, ' ');
  for (char& letter : token) letter = base64[random.below(base64.size())];
  return token + "==";
}

}  // namespace

Response Referee::answer(std::string_view request) {
  try {
    const auto [token, move] = read_request(request);
    return {.body = to_text(move ? play(token, *move) : start(token))};
  } catch (const gridwit::InputError& error) {
    return {400, std::string("error: ") + error.what() + '\n'};
  }
}

Reply Referee::start(const Token& token) {
  matches_.erase(token.secret());
  if (matches_.size() == max_games) {
    matches_.erase(std::ranges::min_element(
        matches_, {}, [](const auto& entry) { return entry.second.turn_start; }));
  }
  Random random(options_.seed, games_started_++);
  const Position opening = random_opening(random);
  matches_.emplace(token.secret(), Match{opening, random, options_.clock()});
  return {.state = to_state(opening)};
}

Reply Referee::play(const Token& token, Column move) {
  const auto found = matches_.find(token.secret());
  if (found == matches_.end()) {
    throw gridwit::InputError("this token has no game in play; send it alone to start one");
  }
  Reply reply = take_turn(found->second, move);
  if (reply.end) matches_.erase(found);
  return reply;
}

Reply Referee::take_turn(Match& match, Column move) const {
  Position& position = match.position;
  if (options_.clock() - match.turn_start > options_.move_time) {
    return {.end = "game is lost", .message = "the move came too late"};
  }
  if (!position.can_play(move)) {
    throw gridwit::InputError("column " + std::to_string(move.index) + " is full");
  }
  position.play(move);
  if (position.is_lost()) return {.end = victory_token(match.random)};

  // The board has an even number of cells, so there is always room for an answer.
  const Column answer =
      options_.opponent ? options_.opponent(position) : random_move(position, match.random);
  position.play(answer);
  Reply reply{.move = answer, .state = to_state(position)};
  if (position.is_lost()) {
    reply.end = "game is lost";
    reply.message = "the server made a line of four";
  } else if (position.is_over()) {
    reply.end = "game is drawn";
  }
  match.turn_start = options_.clock();
  return reply;
}

}  // namespace codeabbey
