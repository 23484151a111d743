#include "codeabbey-connect4/game.hpp"

#include <algorithm>
#include <array>
#include <gridwit/connect4/notation.hpp>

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

/// The site's tokens are 24 characters of base64, and no word or phrase is like that.
bool looks_random(std::string_view text) {
  constexpr std::string_view base64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
  return text.size() >= 16 && text.find_first_not_of(base64) == std::string_view::npos &&
         text.find_first_of(base64.substr(base64.find('0'))) != std::string_view::npos;
}

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string lower = gridwit::lower_case(text);
  return std::ranges::any_of(words, [&](auto word) { return lower.find(word) != lower.npos; });
}

/// `end` also brings bad news, in words that are not all known. So of three signs (our line of
/// four, the look of a token, and no word of defeat) a victory needs two.
bool is_victory_token(std::string_view end, bool we_made_a_line) {
  const bool one_word =
      !end.empty() && std::ranges::all_of(end, [](char c) { return c > ' ' && c <= '~'; });
  const bool no_defeat = !mentions_any(
      end, {"lost", "lose", "loss", "defeat", "draw", "time", "late", "over", "error", "fail"});
  const std::array signs{we_made_a_line, looks_random(end), no_defeat};
  return one_word && std::ranges::count(signs, true) >= 2;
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
      if (!position_.is_over()) follow_server(reply);
      if (position_.is_lost()) return {Verdict::lost, words_of(reply)};
      if (reply.end || position_.is_over()) return without_a_line(reply);
    }
  }

 private:
  Reply exchange(std::optional<Column> move) {
    const auto start = std::chrono::steady_clock::now();
    const Response response = seat_.send({token_, move});
    slowest_ = std::max<Seconds>(slowest_, std::chrono::steady_clock::now() - start);
    succeeded_ = response.succeeded();
    return read_reply(response);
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

  [[nodiscard]] bool grants_victory(const Reply& reply, bool we_made_a_line) const {
    return succeeded_ && reply.end && reply.end != token_.secret() &&
           is_victory_token(*reply.end, we_made_a_line);
  }

  [[nodiscard]] Outcome after_our_line(const Reply& reply) const {
    if (grants_victory(reply, true)) return {Verdict::won, *reply.end};
    if (reply.end && !reply.end->empty()) return {Verdict::lost, words_of(reply)};  // Too late.
    throw ServerError("we made a line of four, but the server sent no victory token",
                      to_text(reply));
  }

  [[nodiscard]] Outcome without_a_line(const Reply& reply) const {
    if (grants_victory(reply, false)) return {Verdict::won, *reply.end};
    return {position_.is_over() ? Verdict::drawn : Verdict::lost, words_of(reply)};
  }

  static std::string words_of(const Reply& reply) {
    return reply.end.value_or("") + (reply.message ? "; " + *reply.message : "");
  }

  const Token& token_;
  const Seat& seat_;
  Position position_;
  Seconds slowest_{};
  bool succeeded_ = false;  // By the last reply's status.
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

}  // namespace codeabbey
