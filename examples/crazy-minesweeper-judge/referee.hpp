// Referees one game of Crazy minesweeper against another program.
#pragma once

#include <cstddef>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/game.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::crazy {

enum class Verdict { win, lose, wrong_answer, time_limit, runtime_error };

[[nodiscard]] std::string_view name_of(Verdict verdict);

struct Record {
  mines::Game game;
  std::vector<Cell> queries{};
  Verdict verdict = Verdict::wrong_answer;
  /// What the player did wrong, unless it won or lost.
  std::string fault{};
  /// Both are zero if the player had to be killed.
  Seconds cpu_time{};
  std::size_t peak_bytes = 0;
};

/// Runs `command` as the player, for at most `time` in all.
/// Throws `std::system_error` if it cannot be started.
[[nodiscard]] Record referee(const mines::Field& field, const std::vector<std::string>& command,
                             Seconds time);

}  // namespace gridwit::crazy
