// The client's side of one game. It keeps its own board, and takes the server's word for nothing
// that it can check. It knows neither sockets nor searches.
#pragma once

#include <functional>
#include <string>

#include "codeabbey-connect4/protocol.hpp"

namespace codeabbey {

enum class Verdict { won, lost, drawn };

struct Outcome {
  Verdict verdict = Verdict::lost;
  /// The victory token if the game was won; else the server's words, for `quote_without_secret`.
  std::string text;
};

struct Seat {
  /// Sends a request. One that has a move must reach the server at most once.
  std::function<Response(const Request&)> send;
  /// Picks our move within the time given.
  std::function<Column(const Position&, Seconds)> choose;
  /// Hears of the opening and of every move, ours and theirs. May be empty.
  std::function<void(const Position&, std::optional<Column> last)> watch{};
};

/// The time to think: as `wanted`, but with room in the move limit for the slowest exchange so far.
[[nodiscard]] Seconds thinking_time(Seconds wanted, Seconds slowest_exchange);

/// Plays to the end. A win takes both our line of four and what is plainly a token. Throws a
/// ServerError for a reply that cannot be true, or an ending that the board does not bear out.
[[nodiscard]] Outcome play_game(const Token& token, Seconds move_time, const Seat& seat);

/// The error and the server's words, with our token blanked and any possible victory token whole.
[[nodiscard]] std::string describe(const ServerError& error, const Token& token);

}  // namespace codeabbey
