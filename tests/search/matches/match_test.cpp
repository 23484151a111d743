#include <doctest/doctest.h>

#include <gridwit/search/match.hpp>
#include <memory>
#include <set>
#include <vector>

#include "reference/minimax.hpp"
#include "reference/small_games.hpp"

using namespace gridwit::search;
using gridwit::InputError;
using gridwit::Random;
using reference::DotsAndBoxes;
using reference::TicTacToe;

namespace {

struct Claim {
  struct Bounds {
    int lower = -1;
    int upper = 1;
  };
  int move = 0;
  Bounds bounds{};
};

/// One type for most players here, so that a match is compiled only once for each game.
template <class G>
using AnyPlayer = std::function<Claim(const G&, Random&)>;

template <class G>
const AnyPlayer<G> by_chance =
    [](const G& game, Random& random) { return Claim{random_player(game, random)}; };

template <class G>
AnyPlayer<G> perfect(const reference::Minimax<G>& minimax) {
  return [&](const G& game, Random& /*random*/) {
    return Claim{
        std::ranges::max(game.moves(), {}, [&](int move) { return minimax.score(game, move); })};
  };
}

/// Makes the first legal move, and claims `bounds` every time.
AnyPlayer<TicTacToe> first_move(Claim::Bounds bounds = {}) {
  return [=](const TicTacToe& game, Random& /*random*/) { return Claim{game.moves()[0], bounds}; };
}

MatchResult random_match(const MatchOptions& options) {
  return play_match(TicTacToe{}, by_chance<TicTacToe>, by_chance<TicTacToe>, options);
}

const std::vector<TicTacToe> empty_board(1);

/// Has the shape of a search, and counts its uses.
template <Game G>
class CountingSearch {
 public:
  struct Options {
    int* made = nullptr;
    int* cleared = nullptr;
  };
  explicit CountingSearch(const Options& options) : options_(options) { ++*options.made; }
  void clear() { ++*options_.cleared; }
  Claim search(const G& game, const gridwit::Limits& limits) {
    CHECK(limits.work == 7);
    return {game.favourite()};
  }

 private:
  Options options_;
};

struct WithFavourite : TicTacToe {
  [[nodiscard]] int favourite() const { return moves()[0]; }
};

}  // namespace

TEST_CASE("perfect players get what each opening is worth, also where a player moves twice") {
  const reference::Minimax minimax(DotsAndBoxes{});
  std::vector<DotsAndBoxes> openings;
  for (std::size_t i = 0; i < minimax.positions().size(); i += 7) {
    if (!minimax.positions()[i].moves().empty()) openings.push_back(minimax.positions()[i]);
  }
  std::size_t pairs = 0;
  const auto on_pair = [&](Outcome first, Outcome second, const Tally& tally) {
    const bool won = minimax.score(openings.at(pairs++)) > 0;
    CHECK(first == (won ? Outcome::win : Outcome::loss));
    CHECK(second == (won ? Outcome::loss : Outcome::win));
    CHECK(tally.games() == 2 * pairs);
  };
  const int games = 2 * static_cast<int>(openings.size());
  const MatchResult result = play_match(openings, perfect(minimax), perfect(minimax),
                                        {.games = games - 1, .on_pair = on_pair});
  CHECK(result.tally.games() == games);
  CHECK(pairs > 100);
  CHECK(result.complete);
}

TEST_CASE("a sequential test ends the match, for the better player and against the worse") {
  const reference::Minimax minimax(TicTacToe{});
  const MatchOptions options{.games = 1'000'000'000, .test = SequentialTest{}, .opening_plies = 1};
  const auto better = play_match(TicTacToe{}, perfect(minimax), by_chance<TicTacToe>, options);
  CHECK(better.verdict == Verdict::accepted);
  CHECK(better.complete);
  const auto worse = play_match(TicTacToe{}, by_chance<TicTacToe>, perfect(minimax), options);
  CHECK(worse.verdict == Verdict::rejected);
  CHECK(random_match({.games = 4, .test = SequentialTest{}}).verdict == Verdict::undecided);
}

TEST_CASE(
    "random openings are distinct and unfinished, grow longer, and at last come round again") {
  detail::RandomOpenings openings(TicTacToe{}, 2, 1);
  std::set<unsigned> keys;
  std::size_t plies = 2;
  for (auto opening = openings(); keys.insert(opening.game.key()).second; opening = openings()) {
    CHECK_FALSE(opening.game.moves().empty());
    CHECK(opening.path.size() >= plies);
    plies = opening.path.size();
    CHECK((plies == 2 || keys.size() > 60));  // There are 72 of two moves.
  }
  CHECK(keys.size() > 4000);  // There are 4,510 in all.
  CHECK(detail::RandomOpenings(TicTacToe{}, 4, 1)().game.key() !=
        detail::RandomOpenings(TicTacToe{}, 4, 2)().game.key());
}

TEST_CASE("a resumed match goes on as if it had never stopped") {
  const MatchResult part = random_match({.games = 200, .limits = {.work = 61}});
  CHECK(part.tally.games() == 60);
  CHECK_FALSE(part.complete);
  const MatchResult whole = random_match({.games = 200});
  CHECK(random_match({.games = 200, .resume = part.tally}).tally == whole.tally);
  CHECK(random_match({.games = 100, .resume = whole.tally}).tally == whole.tally);
  CHECK(random_match({.games = 200, .seed = 2}).tally != whole.tally);
}

TEST_CASE("threads change neither the pairs of a match nor their order" *
          doctest::test_suite("threads")) {
  const auto history = [](int threads) {
    std::vector<Tally> tallies;
    const MatchResult result = random_match(
        {.games = 100'000,
         .test = SequentialTest{0, 15},
         .threads = threads,
         .on_pair = [&](Outcome, Outcome, const Tally& tally) { tallies.push_back(tally); }});
    CHECK(result.verdict != Verdict::undecided);
    CHECK(result.tally == tallies.back());
    return tallies;
  };
  CHECK((history(4) == history(1)));
  const AnyPlayer<TicTacToe> cheat = [](const TicTacToe&, Random&) { return Claim{9}; };
  CHECK_THROWS_AS((void)play_match(TicTacToe{}, cheat, cheat, {.threads = 3}), InputError);
}

TEST_CASE("a match that is stopped keeps its whole pairs, and reports progress until then") {
  gridwit::StopSource stop;
  std::uint64_t reported = 0;
  const auto on_progress = [&](const gridwit::Progress& progress) {
    CHECK(progress.total == 1'000'000'000);
    reported = progress.done;
    stop.request_stop();
  };
  const MatchResult result = random_match(
      {.games = 1'000'000'000, .limits = {.stop = stop.get_token()}, .on_progress = on_progress});
  CHECK_FALSE(result.complete);
  CHECK(result.tally.games() - static_cast<int>(reported) <= 2);
  CHECK(random_match({.limits = {.time = gridwit::Seconds{0}}}).tally.games() == 0);
}

TEST_CASE("a game ends early only when both sides have proved the same outcome") {
  const auto wins = [](Claim::Bounds one, Claim::Bounds other, bool adjudicate = true) {
    return play_match(empty_board, first_move(one), first_move(other),
                      {.games = 2, .adjudicate = adjudicate})
        .tally.count(Outcome::win);
  };
  // Played out, whoever starts wins.
  CHECK(wins({1, 1}, {}) == 1);
  CHECK(wins({1, 1}, {1, 1}) == 1);
  CHECK(wins({0, 1}, {-1, 0}) == 1);
  CHECK(wins({1, 5}, {-5, -1}) == 2);
  CHECK(wins({0, 0}, {0, 0}) == 0);
  CHECK(wins({1, 5}, {-5, -1}, false) == 1);
}

TEST_CASE("endless games and repeated pairs are counted") {
  const MatchResult result =
      play_match(empty_board, first_move(), first_move(), {.games = 10, .max_plies = 6});
  CHECK(result.unfinished_games == 10);
  CHECK(result.tally.count(Outcome::draw) == 10);
  CHECK(result.repeated_pairs == 4);
  // The seventh move wins.
  CHECK(play_match(empty_board, first_move(), first_move(), {.max_plies = 7}).unfinished_games ==
        0);
  CHECK(play_match(TicTacToe{}, first_move(), first_move()).repeated_pairs == 0);
}

TEST_CASE("an illegal move is named, with its player and the moves before it") {
  const AnyPlayer<TicTacToe> centre = [](const TicTacToe&, Random&) { return Claim{4}; };
  CHECK_THROWS_WITH_AS((void)play_match(empty_board, first_move(), centre),
                       "in game 1, the second player made an illegal move after 0 4 1: 4",
                       InputError);
}

TEST_CASE("a match that cannot be played is refused") {
  for (const MatchOptions& options : {MatchOptions{.games = 0},
                                      {.test = SequentialTest{1, 0}},
                                      {.opening_plies = -1},
                                      {.opening_plies = 9},
                                      {.threads = 0},
                                      {.max_plies = 0}}) {
    CHECK_THROWS_AS((void)random_match(options), InputError);
  }
  const TicTacToe finished{0030, 0007};
  CHECK_THROWS_AS((void)play_match(finished, first_move(), first_move()), InputError);
  CHECK_THROWS_WITH(
      (void)play_match(std::vector{TicTacToe{}, finished}, first_move(), first_move()),
      "the game is over in opening 2 of 2");
  CHECK_THROWS_AS((void)play_match(std::vector<TicTacToe>{}, first_move(), first_move()),
                  InputError);
}

TEST_CASE("a search of a derived game plays a callable that cannot be copied") {
  int made = 0;
  int cleared = 0;
  const auto play = [&](int threads) {
    return play_match(
        empty_board, player<CountingSearch<WithFavourite>>({.work = 7}, {&made, &cleared}),
        [index = std::make_unique<int>(0)](const TicTacToe& game) { return game.moves()[*index]; },
        {.games = 6, .threads = threads});
  };
  CHECK(play(1).tally.count(Outcome::win) == 3);
  CHECK(made == 1);
  CHECK(cleared == 6);
  CHECK_THROWS_WITH((void)play(2), "a match on several threads needs players that can be copied");
}
