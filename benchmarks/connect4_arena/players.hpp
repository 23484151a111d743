// Makes a player from its description, such as `learned,time=0.05,no-history`.
#pragma once

#include <algorithm>
#include <ctime>
#include <gridwit/connect4/network.hpp>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/weights/9x8.hpp>
#include <gridwit/connect4/weights/9x8_large.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "../connect4_trainer/header.hpp"
#include "common/process.hpp"
#include "monte_carlo.hpp"

namespace arena {

/// The CPU time of the calling thread, which other programs on the machine do not take away.
[[nodiscard]] inline Seconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

template <Evaluation<Shape> E>
class EnginePlayer : public Player {
 public:
  EnginePlayer(const EngineOptions& options, Limits limits, const E& evaluation)
      : engine_(options, {}, evaluation), limits_(std::move(limits)) {}

  void begin_game(std::uint64_t /*seed*/) override { engine_.clear(); }

  /// A forced move is made at once, which shortens a match.
  Reply choose(const Game& game) override {
    const auto moves = safe_moves(Shape{}, game.occupied(), game.opponent_threats());
    if (moves.count() == 1 && (game.playable() & game.mover_threats()).none()) {
      return plain_reply(column_of(Shape{}, moves.lowest()));
    }
    return engine_.search(game, limits_);
  }

 private:
  BasicEngine<Shape, E> engine_;
  Limits limits_;
};

/// A program that answers each CodeAbbey state line with a line that starts with a column, from 0.
class OutsidePlayer : public Player {
 public:
  explicit OutsidePlayer(const std::vector<std::string>& command) : process_(command) {}

  void begin_game(std::uint64_t /*seed*/) override {}

  Reply choose(const Game& game) override {
    const auto answer = process_.write(to_state(game) + "\n") ? process_.read_line() : std::nullopt;
    if (!answer || words(*answer).empty()) {
      throw InputError("the outside engine gave no move in " + to_state(game));
    }
    return plain_reply({parse_integer<int>(words(*answer).front(), "the outside engine's move")});
  }

 private:
  cli::Process process_;
};

/// What a description's words after the first have set.
struct Settings {
  EngineOptions options{};
  Limits limits{};
  std::string weights{};

  void take(std::string_view word) {
    const std::string_view name = word.substr(0, word.find('='));
    const std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
    if (name == "time") {
      limits.time = parse_time(value);
    } else if (name == "nodes") {
      limits.work = parse_integer<std::uint64_t>(value, name, 1);
    } else if (name == "depth") {
      options.depth = parse_integer<int>(value, name, 1);
    } else if (name == "threads") {
      options.threads = parse_integer<int>(value, name, 1);
    } else if (name == "table") {
      options.table_mib = parse_integer<std::size_t>(value, name, 1);
    } else if (name == "weights") {
      weights = trainer::read_header(std::string(value)).letters;
    } else if (name == "kernel") {
      options.kernel = parse_kernel(value);
    } else {
      technique_of(word) = false;
    }
  }

 private:
  static Seconds parse_time(std::string_view text) {
    const auto seconds = gridwit::try_parse_real(text, "time");
    if (!seconds || *seconds <= 0 || *seconds >= 1e6) {
      throw InputError("time must be a number of seconds above zero, not " + quote(text));
    }
    return Seconds{*seconds};
  }

  static Kernel parse_kernel(std::string_view name) {
    for (const Kernel kernel : supported_kernels()) {
      if (name == name_of(kernel)) {
        return kernel;
      }
    }
    throw InputError("this CPU has no kernel " + quote(name));
  }

  bool& technique_of(std::string_view word) {
    Techniques& use = options.techniques;
    for (const auto& [name, flag] : {std::pair{"no-aspiration", &use.aspiration},
                                     {"no-history", &use.history},
                                     {"no-reductions", &use.reductions},
                                     {"no-solver", &use.solver}}) {
      if (word == name) {
        return *flag;
      }
    }
    throw InputError("a player has no setting " + quote(word));
  }
};

/// With the shipped weights, unless the settings have others.
template <NetworkSize S>
[[nodiscard]] std::unique_ptr<Player> learned_player(const Settings& settings) {
  const auto& [options, limits, weights] = settings;
  const std::string_view letters = weights.empty() ? Weights<Shape, S>::letters : weights;
  return std::make_unique<EnginePlayer<Network<Shape, S>>>(
      options, limits, Network<Shape, S>(Shape{}, letters, options.kernel));
}

/// `defaults` apply if the description sets no limit. Throws `InputError` if it is faulty.
[[nodiscard]] inline std::unique_ptr<Player> make_player(std::string_view description,
                                                         const Settings& defaults) {
  if (constexpr std::string_view prefix = "command="; description.starts_with(prefix)) {
    const auto command = words(description.substr(prefix.size()));
    if (command.empty()) {
      throw InputError("name a program after 'command='");
    }
    return std::make_unique<OutsidePlayer>(
        std::vector<std::string>(command.begin(), command.end()));
  }
  const std::string_view kind = description.substr(0, description.find(','));
  Settings settings{defaults.options, {}};
  for (const std::string_view word : words(description.substr(kind.size()), ", ")) {
    settings.take(word);
  }
  auto& [options, limits, weights] = settings;
  if (!limits.time && !limits.work && (!options.depth || kind == "mcts")) {
    limits = defaults.limits;
  }
  if (options.threads > 1 && options.clock) {
    throw InputError("a thread's CPU time cannot time several threads: use the wall clock");
  }
  if (kind == "learned") {
    return learned_player<NetworkSize::standard>(settings);
  }
  if (kind == "large") {
    return learned_player<NetworkSize::large>(settings);
  }
  if (kind == "threats" || kind == "baseline") {
    options.techniques = kind == "baseline" ? Techniques::none() : options.techniques;
    return std::make_unique<EnginePlayer<ThreatEvaluation<Shape>>>(options, limits,
                                                                   ThreatEvaluation<Shape>());
  }
  if (kind == "mcts") {
    return std::make_unique<MonteCarloPlayer>(options, limits);
  }
  if (kind == "random") {
    return std::make_unique<RandomPlayer>();
  }
  throw InputError(
      "a player is learned, large, threats, baseline, mcts, random or command=PROGRAM, not " +
      quote(kind));
}

}  // namespace arena
