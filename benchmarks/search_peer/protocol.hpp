// How the benchmark speaks to a search, be it ours or a peer's: a line in, and a line out.
//
//     request                  asks for
//     depth D MOVES            alpha-beta with an empty table, deepening until depth D is done
//     alpha-beta T MOVES       alpha-beta for T seconds by the wall clock
//     monte-carlo T MOVES      Monte Carlo tree search for as long
//
// MOVES are the columns played so far, from 1, as in `4451`, or `-` for none. The answer is
// `COLUMN WORK SECONDS`: the move, the nodes or playouts, and the CPU time of the search alone.
#pragma once

#include <cstdint>
#include <gridwit/core/text.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "common/process.hpp"
#include "connect_four.hpp"

namespace peer {

using gridwit::InputError;
using gridwit::Seconds;

/// A game that remembers its moves, as a request has them.
struct RecordedGame : ConnectFour {
  std::string columns;

  void play(int column) {
    ConnectFour::play(column);
    columns += static_cast<char>('1' + column);
  }
  [[nodiscard]] std::string text() const { return columns.empty() ? "-" : columns; }
};

/// Throws `InputError` unless the moves are legal and leave the game unfinished.
[[nodiscard]] inline RecordedGame game_after(std::string_view columns) {
  RecordedGame game;
  for (const char digit : columns == "-" ? "" : columns) {
    const auto moves = game.moves();
    if (std::ranges::find(moves, digit - '1') == moves.end()) {
      throw InputError(gridwit::quote({&digit, 1}) + " cannot be played",
                       {.column = game.columns.size() + 1});
    }
    game.play(digit - '1');
  }
  if (game.is_over()) throw InputError("the game is over after " + gridwit::quote(columns));
  return game;
}

struct Answer {
  int move = 0;  ///< From 0.
  std::uint64_t work = 0;
  Seconds cpu_time{};
};

[[nodiscard]] inline Answer parse_answer(std::string_view line) {
  const auto parts = gridwit::words(line);
  if (parts.size() != 3) {
    throw InputError("the peer must answer COLUMN WORK SECONDS, not " + gridwit::quote(line));
  }
  const Seconds cpu_time{gridwit::parse_real(parts[2], "the peer's time")};
  if (cpu_time < Seconds{}) throw InputError("the peer's time must not be below zero");
  return {gridwit::parse_integer(parts[0], "the peer's column", 1, ConnectFour::width) - 1,
          gridwit::parse_integer<std::uint64_t>(parts[1], "the peer's work"), cpu_time};
}

class Peer {
 public:
  explicit Peer(const std::vector<std::string>& command) : process_(command) {}

  /// `task` is a request without its moves.
  [[nodiscard]] Answer ask(const std::string& task, const RecordedGame& game) {
    constexpr Seconds patience{3600};
    const std::string request = task + ' ' + game.text();
    const auto line = process_.write(request + '\n') ? process_.read_line(patience) : std::nullopt;
    if (!line) throw InputError("the peer gave no answer to " + gridwit::quote(request));
    return parse_answer(*line);
  }

 private:
  cli::Process process_;
};

}  // namespace peer
