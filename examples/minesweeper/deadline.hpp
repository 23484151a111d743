// The limits of a whole command, of which each step gets what is left.
#pragma once

#include <chrono>
#include <gridwit/core/limits.hpp>
#include <optional>

#include "common/interrupt.hpp"

namespace minesweeper {

class Deadline {
 public:
  explicit Deadline(std::optional<gridwit::Seconds> time) : time_(time) {}

  [[nodiscard]] gridwit::Limits rest() const {
    const gridwit::Seconds used = std::chrono::steady_clock::now() - start_;
    return {.time = time_ ? std::optional(*time_ - used) : std::nullopt,
            .stop = cli::interrupt_token()};
  }

  [[nodiscard]] bool has_passed() const {
    return cli::interrupted() || (time_ && *rest().time <= gridwit::Seconds{});
  }

 private:
  std::optional<gridwit::Seconds> time_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace minesweeper
