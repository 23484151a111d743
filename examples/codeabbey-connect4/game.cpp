#include "codeabbey-connect4/game.hpp"

#include <algorithm>
#include <gridwit/connect4/notation.hpp>

#include "codeabbey-connect4/victory_token.hpp"

namespace codeabbey {
namespace {

namespace connect4 = gridwit::connect4;

/// The position in a state line, in which it is our turn.
Position read_state(const std::string& state) {
  if (state.find_first_not_of("012 \t") != std::string::npos) {
    throw ServerError("impossible state: it has marks other than 0, 1 and 2", state);
  }
  try {
    return connect4::from_state<9, 8>(state);
  } catch (const gridwit::InputError& error) {
    const std::string cause = error.what();
    throw ServerError(cause.starts_with("impossible state") ? cause : "impossible state: " + cause,
                      state);
  }
}

/// The server's move from `position`, checked against the state that came with it.
Column checked_move(const Position& position, const Reply& reply) {
  if (reply.move && !position.can_play(*reply.move)) {
    throw ServerError("impossible move: column " + std::to_string(reply.move->index) + " is full");
  }
  const Position theirs = read_state(reply.state.value());
  for (const Column move : reply.move ? std::vector{*reply.move} : position.legal_moves()) {
    if (position.after(move) == theirs) return move;
  }
  const std::string ours = reply.move ? connect4::to_state(position.after(*reply.move))
                                      : connect4::to_state(position, connect4::Mark::two);
  throw ServerError("impossible state: the moves played give '" + ours + "', but the server sent",
                    *reply.state);
}

/// Whether the reply has the server's one known phrase for an ending.
bool says_we_lost(const Reply& reply) {
  return reply.end && gridwit::lower_case(*reply.end).starts_with("game is lost");
}

class Game {
 public:
  Game(const Token& token, const Seat& seat) : token_(token), seat_(seat) {}

  Outcome play(Seconds move_time) {
    Reply reply = exchange(std::nullopt);
    if (reply.end) throw ServerError("the server ended the game before it began", words_of(reply));
    position_ = read_state(reply.state.value());
    if (position_.is_over()) throw ServerError("impossible state: the game is over", *reply.state);
    if (seat_.watch) seat_.watch(position_, std::nullopt);

    while (true) {
      const Column ours = seat_.choose(position_, thinking_time(move_time, slowest_));
      reply = exchange(ours);
      advance(ours);
      if (position_.is_lost()) return after_our_line(reply);
      const int ply = position_.ply();
      if (!position_.is_over()) follow_server(reply);
      if (position_.is_lost()) return {Verdict::lost, words_of(reply)};
      if (reply.end || position_.is_over()) return without_a_line(reply, position_.ply() > ply);
    }
  }

 private:
  Reply exchange(std::optional<Column> move) {
    const auto start = std::chrono::steady_clock::now();
    last_ = seat_.send({token_, move});
    slowest_ = std::max<Seconds>(slowest_, std::chrono::steady_clock::now() - start);
    return read_reply(last_);
  }

  void advance(Column move) {
    position_.play(move);
    if (seat_.watch) seat_.watch(position_, move);
  }

  void follow_server(const Reply& reply) {
    if (!reply.end || (reply.move && reply.state)) {
      advance(checked_move(position_, reply));
    } else if (reply.move) {
      if (position_.can_play(*reply.move)) advance(*reply.move);
    } else if (reply.state) {
      // A last state may or may not hold a move of theirs.
      for (const Column move : position_.legal_moves()) {
        const std::string state = connect4::to_state(position_.after(move));
        if (gridwit::words(state) == gridwit::words(*reply.state)) return advance(move);
      }
    }
  }

  [[nodiscard]] Outcome after_our_line(const Reply& reply) const {
    if (says_we_lost(reply)) return {Verdict::lost, words_of(reply)};  // The move came too late.
    if (!reply.end) {
      throw ServerError("we made a line of four, but the server sent no victory token", last_.body);
    }
    if (!last_.succeeded()) {
      throw ServerError(
          "we made a line of four, but the reply has HTTP status " + std::to_string(last_.status),
          end_line(reply));
    }
    if (!looks_like_a_token(*reply.end) || token_.is_echoed_in(*reply.end)) {
      throw ServerError("we made a line of four, but the reply is not plainly a victory token",
                        end_line(reply));
    }
    return {Verdict::won, *reply.end};
  }

  /// An `end` may come without the server's last move, and then the board shows what that could be.
  [[nodiscard]] Outcome without_a_line(const Reply& reply, bool they_moved) const {
    if (position_.is_over()) return {Verdict::drawn, words_of(reply)};
    if (says_we_lost(reply)) return {Verdict::lost, words_of(reply)};
    if (!they_moved && !looks_like_a_token(*reply.end)) {
      if ((position_.mover_threats() & position_.playable()).any()) {
        return {Verdict::lost, words_of(reply)};
      }
      if (position_.empty_count() == 1) return {Verdict::drawn, words_of(reply)};
    }
    throw ServerError("the server ended the game, but the board shows no win, loss or draw",
                      end_line(reply));
  }

  static std::string words_of(const Reply& reply) {
    return reply.end.value_or("") + (reply.message ? "; " + *reply.message : "");
  }

  static std::string end_line(const Reply& reply) { return "end: " + words_of(reply); }

  const Token& token_;
  const Seat& seat_;
  Position position_;
  Seconds slowest_{};
  Response last_;
};

}  // namespace

Seconds thinking_time(Seconds wanted, Seconds slowest_exchange) {
  // The server's clock runs while its reply and our next request travel: about one exchange.
  // Allow for one that is twice as slow as any so far.
  constexpr Seconds fixed_margin{0.5};
  constexpr Seconds least{0.05};
  return std::min(wanted, std::max(least, move_limit - fixed_margin - 2 * slowest_exchange));
}

Outcome play_game(const Token& token, Seconds move_time, const Seat& seat) {
  return Game(token, seat).play(move_time);
}

std::string describe(const ServerError& error, const Token& token) {
  std::string text = error.what();
  if (!error.evidence().empty()) text += ": " + token.quote_without_secret(error.evidence());
  const auto possible = possible_victory_token(error.evidence(), token);
  if (possible && text.find(*possible) == std::string::npos) {
    text += "; it also holds what may be the victory token: " + *possible;
  }
  return text;
}

}  // namespace codeabbey
