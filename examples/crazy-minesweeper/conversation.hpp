// The player's side of the talk with a Crazy minesweeper judge, over any pair of streams.
#pragma once

#include <gridwit/core/error.hpp>
#include <gridwit/core/line_reader.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/mines/player_like.hpp>
#include <istream>
#include <optional>
#include <ostream>
#include <string>

#include "protocol.hpp"

namespace gridwit::crazy {

/// Every fault is an `InputError` that names the judge's line.
class Conversation {
 public:
  /// The streams must outlive the conversation.
  Conversation(std::istream& from_judge, std::ostream& to_judge)
      : lines_(from_judge, max_line_length), to_judge_(&to_judge) {}

  /// The start of the next game, or nothing if the input ends first.
  [[nodiscard]] std::optional<Opening> next_game() {
    const auto line = lines_.next_nonblank();
    return line ? std::optional(on_this_line([&] { return read_opening(*line); })) : std::nullopt;
  }

  /// Plays to the judge's verdict.
  template <mines::PlayerLike P>
  mines::Status play(P& player) {
    while (true) {
      const Cell cell = on_this_line([&] { return player.choose().cell; });
      const Reply reply = ask(cell);
      if (reply.status != mines::Status::playing) {
        return reply.status;
      }
      on_this_line([&] { player.saw(cell, reply.tile); });
    }
  }

  /// Opens one cell.
  [[nodiscard]] Reply ask(Cell cell) {
    if (!(*to_judge_ << write_query(cell) << '\n' << std::flush)) {
      throw InputError("the query cannot be written: the judge has stopped listening");
    }
    const auto line = lines_.next_nonblank();
    if (!line) {
      throw InputError("the input ended with no reply to the query for " + to_string(cell));
    }
    return on_this_line([&] { return read_reply(*line); });
  }

 private:
  static constexpr std::size_t max_line_length = 1000;

  template <class Step>
  auto on_this_line(const Step& step) const -> decltype(step()) {
    try {
      return step();
    } catch (const InputError& error) {
      throw error.on_line(lines_.line_number());
    }
  }

  LineReader lines_;
  std::ostream* to_judge_;
};

}  // namespace gridwit::crazy
