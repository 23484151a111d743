// A state that fits what was seen, and the line that reports it.
#pragma once

#include <gridwit/lcg/recurrence.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <optional>
#include <span>
#include <string>

namespace gridwit::lcg {

struct Solution {
  /// The state before the first value.
  State state = 0;
  /// What the generator's seeding call takes to leave that state, if anything does.
  std::optional<Seed> seed{};

  friend constexpr bool operator==(const Solution&, const Solution&) = default;
};

/// How much of the answer a list of solutions is.
enum class Coverage {
  complete,  ///< Every state that fits is listed. If the list is empty, none does.
  too_many,  ///< More than `max_solutions` fit.
  stopped,   ///< A limit ended the search. Those listed fit, and others may.
};

/// "state=X seed=S next=a,b,c", without the parts that there is nothing for.
[[nodiscard]] inline std::string to_string(const Solution& solution,
                                           std::span<const std::string> next = {}) {
  std::string line = "state=" + std::to_string(solution.state);
  if (solution.seed) {
    line += " seed=" + std::to_string(*solution.seed);
  }
  const char* separator = " next=";
  for (const std::string& value : next) {
    line += separator + value;
    separator = ",";
  }
  return line;
}

}  // namespace gridwit::lcg
