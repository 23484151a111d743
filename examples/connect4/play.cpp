#include "connect4/play.hpp"

#include <istream>
#include <ostream>
#include <vector>

#include "common/interrupt.hpp"
#include "connect4/picture.hpp"

namespace four {
namespace {

constexpr std::string_view instructions = "Type a column, or hint (h), undo (u) or quit (q).\n";

class Session {
 public:
  Session(const Match& match, std::ostream& out)
      : match_(match), out_(out), history_{{match.start, std::nullopt}} {}

  Result run(std::istream& in) {
    out_ << "You are X. " << instructions;
    show();
    gridwit::LineReader reader(in);
    while (true) {
      if (!persons_turn() && !position().is_over()) engine_moves();
      out_ << (position().is_over() ? "undo or quit> " : "your move> ") << std::flush;
      const auto line = reader.next();
      if (!line) out_ << '\n';
      if (!line || !obey(gridwit::lower_case(gridwit::trim(*line)))) return result();
    }
  }

 private:
  struct Turn {
    AnyPosition position;
    std::optional<Column> move;  ///< The one that led to it.
  };

  [[nodiscard]] const AnyPosition& position() const { return history_.back().position; }
  [[nodiscard]] bool persons_turn() const {
    return (history_.size() % 2 == 0) == match_.engine_starts;
  }
  [[nodiscard]] char name_of(Column column) const { return to_letter(column, match_.first_column); }

  [[nodiscard]] Result result() const {
    if (position().is_lost()) return persons_turn() ? Result::lost : Result::won;
    return position().is_over() ? Result::drawn : Result::unfinished;
  }

  /// Returns false to quit. On a wide board a column's letter comes before a command's.
  bool obey(const std::string& word) {
    for (Column column; column.index < position().size().width; ++column.index) {
      if (word.size() == 1 && word.front() == name_of(column)) {
        person_moves(column);
        return true;
      }
    }
    if (word == "q" || word == "quit" || word == "exit") return false;
    if (word == "u" || word == "undo") {
      undo();
    } else if (word == "h" || word == "hint") {
      hint();
    } else if (!word.empty()) {
      out_ << "The columns are " << name_of({0}) << " to " << name_of({position().size().width - 1})
           << ". " << instructions;
    }
    return true;
  }

  void person_moves(Column column) {
    if (position().is_over()) {
      out_ << "The game is over.\n";
    } else if (!position().can_play(column)) {
      out_ << "Column " << name_of(column) << " is full.\n";
    } else {
      advance(column);
    }
  }

  void engine_moves() {
    const Column column = think(match_.level).column;
    out_ << "I play " << name_of(column) << ".\n";
    advance(column);
  }

  void advance(Column column) {
    history_.push_back({position().after(column), column});
    show();
  }

  /// Takes back the person's last move, and the engine's answer to it.
  void undo() {
    const std::size_t moves = persons_turn() ? 2 : 1;
    if (history_.size() <= moves) {
      out_ << "There is no move to undo.\n";
      return;
    }
    for (std::size_t taken = 0; taken < moves; ++taken) history_.pop_back();
    show();
  }

  void hint() {
    if (position().is_over()) {
      out_ << "The game is over.\n";
      return;
    }
    const connect4::Reply reply = think({.level = connect4::max_level});
    out_ << "Try " << name_of(reply.column) << ": " << outlook(reply) << ".\n";
  }

  [[nodiscard]] std::string outlook(const connect4::Reply& reply) const {
    if (reply.proven && reply.score == 0) return "with best play it is a draw";
    if (reply.proven) {
      const int moves = (plies_to_end(position(), reply.score) + 1) / 2;
      return (reply.score > 0 ? "you win in " : "with best play you lose in ") +
             std::to_string(moves) + (moves == 1 ? " move" : " moves");
    }
    if (reply.bounds.lower > 0) return "it wins";
    if (reply.bounds.upper < 0) return "with best play you lose";
    constexpr int clear_lead = 50;
    if (std::abs(reply.score) < clear_lead) return "the game looks even";
    return reply.score > 0 ? "you seem to be ahead" : "you seem to be behind";
  }

  connect4::Reply think(const connect4::LevelOptions& level) {
    out_.flush();
    connect4::Reply reply = move_at_level(position(), level, match_.engine, match_.limits);
    if (match_.limits.stop.stop_requested()) throw cli::Interrupted();
    return reply;
  }

  void show() {
    out_ << '\n'
         << draw(position(),
                 {.ours = persons_turn() ? connect4::Disc::mover : connect4::Disc::opponent,
                  .last_move = history_.back().move,
                  .first_column = match_.first_column,
                  .paint = match_.paint})
         << '\n';
    switch (result()) {
      case Result::won: out_ << "You win.\n"; break;
      case Result::drawn: out_ << "It is a draw.\n"; break;
      case Result::lost: out_ << "I win.\n"; break;
      case Result::unfinished: break;
    }
  }

  const Match& match_;
  std::ostream& out_;
  std::vector<Turn> history_;
};

}  // namespace

Result play(const Match& match, std::istream& in, std::ostream& out) {
  return Session(match, out).run(in);
}

}  // namespace four
