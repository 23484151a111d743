// Plays each level against the one below it, and level 1 against a careful beginner, and counts the
// level's mistakes. No player reads a clock, so the results are the same under any load.
#include <gridwit/connect4/levels.hpp>
#include <gridwit/search/match.hpp>
#include <iostream>
#include <memory>

#include "common/program.hpp"
#include "connect4/level.hpp"
#include "connect4/searches.hpp"
#include "connect4_levels/mistakes.hpp"

namespace {

using namespace gridwit;
using connect4::Column;

constexpr double least_step = 70;  // Elo

template <connect4::Geometry G>
struct Game {
  connect4::BasicPosition<G> position;

  [[nodiscard]] search::MoveList<Column, G::width()> moves() const {
    search::MoveList<Column, G::width()> list;
    for (const Column column : position.legal_moves()) list.push_back(column);
    return list;
  }
  void play(Column column) { position.play(column); }
  [[nodiscard]] int mover() const { return position.ply() % 2; }
  [[nodiscard]] int score() const { return position.is_lost() ? -1 : 0; }
  [[nodiscard]] auto key() const { return position.key().words(); }
};

/// Takes a win, or else blocks one, or else moves at random.
constexpr auto careful_beginner = []<class G>(const Game<G>& game, Random& random) {
  const auto& position = game.position;
  for (const auto& threats : {position.mover_threats(), position.opponent_threats()}) {
    if (const auto cells = threats & position.playable(); cells.any()) {
      return column_of(position.geometry(), cells.lowest());
    }
  }
  return search::random_player(game, random);
};

class LevelPlayer {
 public:
  LevelPlayer(int level, Size size, std::uint64_t engine_nodes, levels::Mistakes& mistakes)
      : options_{.level = level},
        geometry_(size),
        limits_{.work = engine_nodes},
        mistakes_(&mistakes) {
    if (level == connect4::max_level) {
      engine_ =
          std::make_unique<four::AnyEngine>(connect4::EngineOptions{.table_mib = 4}, geometry_);
    }
  }

  void new_game(std::uint64_t seed) {
    options_.seed = seed;
    if (engine_) engine_->clear();
  }

  template <class G>
  [[nodiscard]] Column operator()(const Game<G>& game) {
    const Column column = choose(game.position);
    mistakes_->observe(game.position, column);
    return column;
  }

 private:
  template <class G>
  [[nodiscard]] Column choose(const connect4::BasicPosition<G>& position) {
    if (!engine_) return move_at_level(position, options_).column;
    const four::AnyPosition any = connect4::detail::position_in(geometry_, position);
    return move_at_level(any, options_, *engine_, limits_).column;
  }

  connect4::LevelOptions options_;
  four::AnyGeometry geometry_;
  Limits limits_;
  levels::Mistakes* mistakes_;
  std::unique_ptr<four::AnyEngine> engine_;
};

/// Prints the match of `level`, and says whether its whole interval meets the target.
template <connect4::Geometry G>
bool measure(int level, const cli::Arguments& arguments) {
  const std::uint64_t nodes = arguments.integer<std::uint64_t>("--nodes", 1).value_or(100'000);
  const search::MatchOptions options{.games = arguments.integer("--games", 2).value_or(400),
                                     .seed = arguments.integer<std::uint64_t>("--seed").value_or(1),
                                     .limits = {.stop = cli::interrupt_token()}};
  // Every opening of two moves in turn. The levels' own chance makes the games differ.
  std::vector<Game<G>> openings;
  for (const Column first : Game<G>{}.moves()) {
    for (const Column second : Game<G>{}.moves()) {
      openings.push_back({connect4::BasicPosition<G>{}.after(first).after(second)});
    }
  }
  levels::Mistakes mistakes;
  levels::Mistakes rivals_mistakes;
  const auto player = [&](int its_level) {
    return LevelPlayer(its_level, size_of(G{}), nodes,
                       its_level == level ? mistakes : rivals_mistakes);
  };
  const search::MatchResult result =
      level == 1 ? search::play_match(openings, player(1), careful_beginner, options)
                 : search::play_match(openings, player(level), player(level - 1), options);
  std::cout << "level " << level << " against "
            << (level == 1 ? "a careful beginner" : "level " + std::to_string(level - 1)) << ", "
            << result.tally << "; " << result.repeated_pairs << " pairs repeated\n"
            << mistakes << std::flush;
  if (!result.complete) throw cli::Interrupted();
  const auto [low, high] = result.tally.interval();
  const bool loses_most = 2 * result.tally.count(search::Outcome::loss) > result.tally.games();
  return level == 1 ? loses_most && high < 0 : low >= least_step;
}

cli::Exit run(const cli::Arguments& arguments) {
  const auto match = arguments.choice("--size", {"7x6", "9x8"}) == "9x8"
                         ? measure<connect4::FixedGeometry<9, 8>>
                         : measure<connect4::FixedGeometry<7, 6>>;
  const int from = arguments.integer("--from", 1, connect4::max_level).value_or(1);
  const int to = arguments.integer("--to", from, connect4::max_level).value_or(connect4::max_level);
  bool met = true;
  for (int level = from; level <= to; ++level) met = match(level, arguments) && met;
  return met ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "connect4_levels",
       .summary = "Plays each level against the one below. The exit code is 0 if the intervals\n"
                  "show a step of 70 Elo for each, and level 1 below a careful beginner.",
       .options = {{"--size", "7x6|9x8", "The board (7x6)"},
                   {"--from", "L", "The first level to measure (1)"},
                   {"--to", "L", "The last (10)"},
                   {"--games", "N", "Games in each match (400)"},
                   {"--nodes", "N", "Nodes that level 10 has for a move (100000)"},
                   {"--seed", "S", "Of the players' chance (1)"}},
       .example = "connect4_levels --to 6 --games 2000",
       .run = run});
}
