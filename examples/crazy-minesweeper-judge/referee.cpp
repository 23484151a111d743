#include "crazy-minesweeper-judge/referee.hpp"

#include <algorithm>
#include <chrono>
#include <gridwit/core/error.hpp>
#include <gridwit/core/text.hpp>
#include <optional>
#include <utility>

#include "common/process.hpp"
#include "crazy-minesweeper/contest.hpp"
#include "crazy-minesweeper/protocol.hpp"

namespace gridwit::crazy {
namespace {

class Match {
 public:
  Match(const mines::Field& field, const std::vector<std::string>& command, Seconds time)
      : record_{mines::Game(field, rules)},
        player_(command, {.max_unread_bytes = 1U << 20U, .own_group = true}),
        time_(time) {}

  Record play() && {
    try {
      converse();
      judge_ending(player_.finish(time_left()));
    } catch (const cli::ProcessTimeout&) {
      rule(Verdict::time_limit, is_over() ? "the player did not exit after the game"
                                          : "no query came in time; is the output flushed?");
    } catch (const cli::ProcessError& error) {
      rule(Verdict::wrong_answer, error.what());
    } catch (const InputError& error) {
      rule(Verdict::wrong_answer,
           "query " + std::to_string(record_.queries.size() + 1) + ": " + error.what());
    }
    return std::move(record_);
  }

 private:
  /// Until the game or the player's output ends.
  void converse() {
    mines::Game& game = record_.game;
    tell(write_opening({game.field().size(), game.field().mines()}));
    while (const std::optional<std::string> line = is_over() ? std::nullopt : next_line()) {
      if (record_.queries.size() == max_queries) {
        throw InputError("a game has at most " + std::to_string(max_queries) + " queries");
      }
      const Cell cell = read_query(*line, game.field().size());
      record_.queries.push_back(cell);
      const mines::Tile tile = game.open(cell);
      tell(write_reply({game.status(), tile}));
    }
  }

  void judge_ending(const cli::Ending& ending) {
    record_.cpu_time = ending.cpu_time;
    record_.peak_bytes = ending.peak_bytes;
    if (ending.signal != 0) {
      rule(Verdict::runtime_error, "the player died of signal " + std::to_string(ending.signal));
    } else if (record_.game.status() == mines::Status::lost) {
      rule(Verdict::lose);
    } else if (ending.code != 0) {
      rule(Verdict::runtime_error, "the player exited with code " + std::to_string(ending.code));
    } else if (!is_over()) {
      rule(Verdict::wrong_answer, "the player stopped before the end of the game");
    } else if (!trim(ending.out).empty()) {
      rule(Verdict::wrong_answer,
           "the player wrote " + quote(trim(ending.out)) + " after the game");
    } else {
      rule(Verdict::win);
    }
  }

  void rule(Verdict verdict, std::string fault = {}) {
    record_.verdict = verdict;
    record_.fault = std::move(fault);
  }

  /// A player that has stopped listening is judged by what it wrote.
  void tell(const std::string& line) { player_.write(line + '\n', time_left()); }

  std::optional<std::string> next_line() {
    auto line = player_.read_line(time_left());
    while (line && trim(*line).empty()) {
      line = player_.read_line(time_left());
    }
    return line;
  }

  [[nodiscard]] bool is_over() const { return record_.game.status() != mines::Status::playing; }

  [[nodiscard]] Seconds time_left() const {
    const Seconds left = time_ - (std::chrono::steady_clock::now() - start_);
    if (left <= Seconds::zero()) {
      throw cli::ProcessTimeout("the time is up");
    }
    return left;
  }

  Record record_;
  cli::Process player_;
  Seconds time_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::win: return "Win";
    case Verdict::lose: return "Lose";
    case Verdict::wrong_answer: return "Wrong answer";
    case Verdict::time_limit: return "Time limit exceeded";
    case Verdict::runtime_error: break;
  }
  return "Runtime error";
}

Record referee(const mines::Field& field, const std::vector<std::string>& command, Seconds time) {
  return Match(field, command, time).play();
}

}  // namespace gridwit::crazy
