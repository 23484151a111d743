// The claims about seeded minesweeper, a subcommand each. The exit code is 1 if a target is missed.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/engine.hpp>
#include <gridwit/mines/game.hpp>
#include <gridwit/mines/play.hpp>
#include <gridwit/mines/seeded.hpp>
#include <map>
#include <utility>
#include <vector>

#include "common/program.hpp"
#include "common/terminal.hpp"
#include "crazy-minesweeper-judge/referee.hpp"
#include "crazy-minesweeper/contestant.hpp"
#include "reference/seeded_mines.hpp"

namespace {

using namespace gridwit;
using namespace gridwit::mines;
using Stopwatch = gridwit::detail::Budget;
namespace naive = reference::seeded;

cli::Exit verdict(bool met, const char* target) {
  std::printf("target %s: %s\n", met ? "met" : "MISSED", target);
  return met ? cli::Exit::done : cli::Exit::no;
}

/// Laid by the plain loop, so that the referee shares no fast code with the player.
Field field_of(lcg::Seed seed, int mines) {
  return naive::lay<CrazyRule>(lcg::minstd, seed, crazy::board, mines).value();
}

struct Results {
  int games = 0;
  int wins = 0;
  std::array<int, crazy::rules.lives + 2> by_mines_hit{};

  void add(const Game& game) {
    ++games;
    wins += static_cast<int>(game.status() == Status::won);
    ++by_mines_hit.at(static_cast<std::size_t>(game.mines_hit()));
  }

  /// The mean of the mines hit, raised to `power`.
  [[nodiscard]] double moment(int power) const {
    double sum = 0;
    for (std::size_t hit = 0; hit < by_mines_hit.size(); ++hit) {
      sum += by_mines_hit[hit] * std::pow(hit, power);
    }
    return sum / games;
  }

  void print(const char* name, Seconds time) const {
    std::printf(
        "%s: won %d of %d in %.1f s of CPU; mines hit: mean %.4f, deviation %.4f; games by mines "
        "hit:",
        name, wins, games, time.count(), moment(1), std::sqrt(moment(2) - moment(1) * moment(1)));
    for (const int count : by_mines_hit) {
      std::printf(" %d", count);
    }
    std::printf("\n");
  }
};

Seconds cpu_time() { return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC); }

/// The player's moves depend only on the replies. So games that have given the same replies share
/// one player, which is copied where they part.
struct Tournament {
  struct Entry {
    lcg::Seed seed;
    Game game;
  };

  /// The game in which the player took the longest to find the seed.
  struct Hardest {
    Seconds time{};
    int mines = 0;
    lcg::Seed seed = 0;
  };

  Results results;
  Hardest hardest;

  void play_all_with(int mines) {
    std::vector<Entry> entries;
    for (lcg::Seed seed = crazy::seeds.first(); seed <= crazy::seeds.last(); ++seed) {
      entries.push_back({seed, Game(field_of(seed, mines), crazy::rules)});
    }
    play_together(crazy::Contestant({crazy::board, mines}), std::move(entries), {});
  }

  void play_together(crazy::Contestant player, std::vector<Entry> entries, Seconds time_so_far) {
    if (auto& [seed, game] = entries.front(); entries.size() == 1) {
      if (time_so_far > hardest.time) {
        hardest = {time_so_far, game.field().mines(), seed};
      }
      play(game, player);
      results.add(game);
      return;
    }
    const Seconds start = cpu_time();
    const Cell cell = player.choose().cell;
    time_so_far += cpu_time() - start;

    std::map<Tile, std::vector<Entry>> by_reply;
    for (Entry& entry : entries) {
      const Tile tile = entry.game.open(cell);
      if (entry.game.status() == Status::playing) {
        by_reply[tile].push_back(std::move(entry));
      } else {
        results.add(entry.game);
      }
    }
    for (auto& [tile, group] : by_reply) {
      crazy::Contestant copy = player;
      copy.saw(cell, tile);
      play_together(std::move(copy), std::move(group), time_so_far);
    }
  }
};

cli::Exit contest(const cli::Arguments& arguments) {
  const auto only = arguments.integer("--mines", crazy::min_mines, crazy::max_mines);
  const int last = only.value_or(crazy::max_mines);
  cli::ProgressBar bar("playing");
  const Seconds start = cpu_time();
  Tournament tournament;
  for (int mines = only.value_or(crazy::min_mines); mines <= last; ++mines) {
    bar.update((mines - crazy::min_mines) / 101.0);
    tournament.play_all_with(mines);
  }
  bar.erase();
  const auto& [results, hardest] = tournament;
  results.print("contest player", cpu_time() - start);
  std::printf("hardest game: --mines %d --seed %d, with %.1f ms of choosing\n", hardest.mines,
              static_cast<int>(hardest.seed), hardest.time.count() * 1e3);
  return verdict(results.wins == results.games && (only || results.moment(1) <= 0.84),
                 "every game won, with a mean over all of at most 0.84 mines hit");
}

cli::Exit bundle(const cli::Arguments& arguments) {
  const int games = arguments.integer("--games", 1).value_or(1010);
  Random random(arguments.integer<std::uint64_t>("--seed").value_or(1));
  int wins = 0;
  Seconds total{};
  Seconds worst{};
  std::size_t peak_bytes = 0;
  for (int game = 0; game < games; ++game) {
    const int mines = crazy::max_mines - game % 101;
    const lcg::Seed seed = crazy::seeds.first() + random.below(crazy::seeds.span() + 1);
    const crazy::Record record =
        crazy::referee(field_of(seed, mines), {arguments.only_operand()}, Seconds(10));
    wins += static_cast<int>(record.verdict == crazy::Verdict::win);
    total += record.cpu_time;
    worst = std::max(worst, record.cpu_time);
    peak_bytes = std::max(peak_bytes, record.peak_bytes);
  }
  std::printf("won %d of %d; CPU: mean %.1f ms, worst %.1f ms; worst memory %.1f MB\n", wins, games,
              total.count() * 1e3 / games, worst.count() * 1e3,
              static_cast<double>(peak_bytes) / 1e6);
  return verdict(wins == games && worst.count() <= 0.05 && peak_bytes <= 16'000'000,
                 "at most 50 ms of CPU and 16 MB");
}

/// The baseline. Its constants are known at compile time, and it drops a seed at its first mine on
/// a cell that `find_seeds` also knows to be safe.
std::vector<lcg::Solution> loop_over_seeds(const View& view, lcg::SeedRange seeds) {
  constexpr auto area = static_cast<std::uint32_t>(crazy::board.area());
  const mines::detail::ViewConstraints constraints(view);
  std::array<bool, area> safe{};
  for (std::uint32_t cell = 0; cell < area; ++cell) {
    safe[cell] = constraints.safe().contains(cell);
  }
  const int mines = view.mines().value();
  std::vector<lcg::Solution> solutions;
  for (lcg::Seed seed = seeds.first(); seed <= seeds.last(); ++seed) {
    lcg::Minstd engine(seed);
    int placed = 0;
    while (placed < mines && !safe[engine() % area]) {
      ++placed;
    }
    if (placed == mines && naive::fits(field_of(seed, mines), view)) {
      solutions.push_back({seed, seed});
    }
  }
  return solutions;
}

cli::Exit search(const cli::Arguments& arguments) {
  constexpr int mines = 150;
  const int open = arguments.integer("--open", 10, 300).value_or(40);
  const auto parts = arguments.integer<std::uint64_t>("--sample", 1, 1U << 20U).value_or(128);
  Random random(arguments.integer<std::uint64_t>("--seed").value_or(1));
  const lcg::SeedRange period{1, lcg::minstd.modulus().max()};
  const lcg::SeedRange sample = period.part(random.below(parts), parts).value();
  const lcg::Seed seed = sample.first() + random.below(sample.span());
  const View view = naive::random_view(field_of(seed, mines), {.open = open}, random);

  const Stopwatch loop_watch;
  const std::vector<lcg::Solution> expected = loop_over_seeds(view, sample);
  const Seconds loop_time = loop_watch.elapsed() * parts;
  std::printf("%d mines, %d cells open, %d known to be safe\n", mines, open,
              mines::detail::ViewConstraints(view).safe_count());
  std::printf("%-9s %7.3f s (timed on 1/%d of the seeds)\n", "loop", loop_time.count(),
              static_cast<int>(parts));

  bool agree = !expected.empty();
  double ratio = 0;
  for (const Kernel kernel : supported_kernels()) {
    const Stopwatch watch;
    FoundSeeds found = find_seeds(crazy::fields_with(mines, kernel), view);
    const Seconds time = watch.elapsed();
    ratio = loop_time / time;
    std::printf("%-9s %7.3f s, %5.0f times as fast, %zu seeds\n", name_of(kernel).data(),
                time.count(), ratio, found.solutions.size());
    std::erase_if(found.solutions, [&](const auto& one) { return !sample.contains(one.state); });
    agree = agree && found.complete() && found.solutions == expected;
  }
  return verdict(agree && ratio >= 500, "the loop's answers, at least 500 times as fast");
}

/// Plays the same games for every `make_player(mines)`.
template <class MakePlayer>
Results play_any_seeds(const cli::Arguments& arguments, const char* name, MakePlayer make_player) {
  const int games = arguments.integer("--games", 1).value_or(1000);
  Random random(arguments.integer<std::uint64_t>("--seed").value_or(1));
  cli::ProgressBar bar(name);
  const Seconds start = cpu_time();
  Results results;
  while (results.games < games) {
    bar.update(results.games / static_cast<double>(games));
    const int mines = crazy::min_mines + random.below(101);
    Game game(field_of(1 + random.below(lcg::minstd.modulus().max()), mines), crazy::rules);
    auto player = make_player(mines);
    play(game, player);
    results.add(game);
  }
  bar.erase();
  results.print(name, cpu_time() - start);
  return results;
}

cli::Exit joined(const cli::Arguments& arguments) {
  const bool fast = arguments.choice("--effort", {"fast", "best"}) == "fast";
  const PlayerOptions options{.rules = crazy::rules, .effort = fast ? Effort::fast : Effort::best};
  play_any_seeds(arguments, "frontier only",
                 [&](int mines) { return Player(View(crazy::board, mines), options); });
  const Results results = play_any_seeds(arguments, "joined", [&](int mines) {
    return JoinedPlayer(crazy::fields_with(mines), {.player = options});
  });
  return verdict(results.wins >= 0.9 * results.games, "the joined player wins at least 90%");
}

}  // namespace

int main(int argc, char** argv) {
  const cli::Option seed{"--seed", "S", "chooses the games or the position (1)"};
  return cli::run_program(
      argc, argv,
      {.name = "mines_seeded",
       .summary = "Measures the players and the search for seeded minesweeper, on one core.",
       .example = "mines_seeded contest",
       .commands = {
           {.name = "contest",
            .summary = "Plays all 1,000,001 games of Crazy minesweeper.",
            .options = {{"--mines", "K", "only the games with this many"}},
            .run = contest},
           {.name = "bundle",
            .operands = "PROGRAM",
            .summary = "Finds a contest player's worst CPU time and memory, over real pipes.",
            .options = {{"--games", "N", "how many, with each number of mines in turn (1010)"},
                        seed},
            .run = bundle},
           {.name = "search",
            .summary = "Searches all the seeds of minstd for a position, beside a plain loop.",
            .options = {{"--open", "N", "open cells (40)"},
                        {"--sample", "N", "the loop tries one seed in N (128)"},
                        seed},
            .run = search},
           {.name = "joined",
            .summary = "Plays with six lives, 100 to 200 mines and any 31-bit seed.",
            .options = {{"--games", "N", "how many (1000)"},
                        {"--effort", "fast|best", "of the frontier player (best)"},
                        seed},
            .run = joined}}});
}
