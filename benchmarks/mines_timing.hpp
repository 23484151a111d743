// Processor time, of the minesweeper code and of a peer that is run beside it.
#pragma once

#include <concepts>
#include <ctime>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "common/options.hpp"
#include "common/process.hpp"

namespace timing {

inline constexpr gridwit::Seconds peer_timeout{3600};

/// The processor time that `work` takes, in seconds.
template <std::invocable Work>
double seconds_for(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Runs the words of an option, with `argument` in place of `{}`.
inline std::optional<cli::Ending> run_peer(const cli::Arguments& arguments,
                                           const std::string& argument,
                                           std::string_view option = "--peer") {
  const auto peer = arguments.text(option);
  if (!peer) {
    return std::nullopt;
  }
  std::vector<std::string> command;
  for (const std::string_view word : gridwit::words(*peer)) {
    std::string& added = command.emplace_back(word);
    if (const std::size_t at = added.find("{}"); at != std::string::npos) {
      added.replace(at, 2, argument);
    }
  }
  if (command.empty()) {
    throw cli::UsageError(std::string(option) + " needs a command");
  }
  cli::Ending ending = cli::run_process(command, {}, peer_timeout);
  if (ending.code != 0) {
    throw std::runtime_error("the peer failed: " + ending.err);
  }
  return ending;
}

inline void print_ratio(double peer_seconds, double own_seconds) {
  std::cout << "; peer " << 1000 * peer_seconds << " ms, " << peer_seconds / own_seconds
            << " times as long";
}

}  // namespace timing
