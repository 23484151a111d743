// The alpha-beta search against plain minimax.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <gridwit/search/alpha_beta.hpp>
#include <gridwit/search/match.hpp>

#include "../../benchmarks/search_peer/connect_four.hpp"
#include "reference/minimax.hpp"
#include "reference/small_games.hpp"

namespace {

using namespace gridwit;
using namespace gridwit::search;
using namespace reference;
using namespace std::chrono_literals;

/// Estimates that have nothing to do with the truth, some past the limit. No proof may heed them.
struct Noise {
  template <Game G>
  int operator()(const G& game) const {
    const auto word = search::detail::words_of_key(game)[0];
    return word % 7 == 0 ? 2 * max_estimate : Random(word).below(201) - 100;
  }
};

/// Every optional member at once, all of them misleading.
struct HookedBoxes : DotsAndBoxes {
  [[nodiscard]] bool is_over() const { return drawn == 1023; }
  [[nodiscard]] int moves_left() const { return static_cast<int>(drawn % 9); }
  [[nodiscard]] static int priority(int edge) { return edge * 100'000; }
  [[nodiscard]] MoveList<int, 10> forcing_moves() const {
    MoveList<int, 10> list;
    for (const int edge : moves()) {
      DotsAndBoxes next = *this;
      next.play(edge);
      if (next.lead > lead && next.player == player) list.push_back(edge);
    }
    return list;
  }
};

template <Game G>
using Noisy = AlphaBeta<G, Noise>;

template <Game G>
bool is_legal(G game, const std::vector<MoveOf<G>>& line) {
  for (const auto move : line) {
    const auto moves = game.moves();
    if (std::find(moves.begin(), moves.end(), move) == moves.end()) return false;
    game.play(move);
  }
  return !line.empty();
}

template <Game G>
void check_claims(const Minimax<G>& truth, const G& game, const AlphaBetaReply<MoveOf<G>>& reply) {
  REQUIRE(is_legal(game, reply.line));
  REQUIRE(reply.line.front() == reply.move);
  REQUIRE(reply.bounds.lower <= truth.score(game));
  REQUIRE(reply.bounds.upper >= truth.score(game));
  REQUIRE(reply.proven == (reply.bounds.lower == reply.bounds.upper));
  if (reply.proven) REQUIRE(reply.score == truth.score(game));
  if (reply.proven || reply.bounds.lower >= 0) {
    REQUIRE(truth.score(game, reply.move) >= reply.bounds.lower);
  }
}

/// Each position is searched under a limit first, which also leaves the table full of estimates.
template <Game G>
void check_every_position(const G& start, Noisy<G>& searcher) {
  const Minimax<G> truth(start);
  Random random(truth.positions().size());
  for (const G& game : truth.positions()) {
    if (game.moves().empty()) continue;
    check_claims(truth, game, searcher.search(game, {.work = random.below(1500U)}));
    const auto reply = searcher.search(game);
    REQUIRE(reply.proven);
    check_claims(truth, game, reply);
  }
}

template <Game G>
void check_every_position(const G& start, const AlphaBetaOptions& options = {.table_mib = 1}) {
  Noisy<G> searcher(options);
  check_every_position(start, searcher);
}

/// One line of forced moves, which the first player wins if it is of odd length.
struct Countdown {
  int left = 0;
  int last_score = -1;

  [[nodiscard]] MoveList<int, 1> moves() const {
    MoveList<int, 1> list;
    if (left != 0) list.push_back(1);
    return list;
  }
  void play(int step) { left -= step; }
  [[nodiscard]] bool mover() const { return left % 2 == 0; }
  [[nodiscard]] int score() const { return last_score; }
  [[nodiscard]] int key() const { return left; }
};

/// The players take one to three stones, and who takes the last wins: the mover, unless four
/// divides the heap. Its moves are a view that cannot be read while constant, and its guess at the
/// end is low.
struct Stones {
  static constexpr int max_moves = 3;
  static inline int priorities_asked = 0;

  int left = 0;
  bool first = true;

  [[nodiscard]] auto moves() const {
    struct Takes {
      std::array<int, 3> takes{1, 2, 3};
      int count;
      [[nodiscard]] auto begin() { return takes.begin(); }
      [[nodiscard]] auto end() { return takes.begin() + count; }
    };
    return Takes{.count = std::min(left, 3)};
  }
  void play(int take) { *this = {left - take, !first}; }
  [[nodiscard]] bool mover() const { return first; }
  [[nodiscard]] static int score() { return -1; }
  [[nodiscard]] int key() const { return 2 * left + int{first}; }
  [[nodiscard]] static int evaluate() { return 0; }
  [[nodiscard]] int moves_left() const { return left / 8; }
  [[nodiscard]] static unsigned priority(int take) {
    ++priorities_asked;
    return take == 2 ? 1 : 0;
  }
};

/// A user's function, which the search must not take for its own of that name.
[[maybe_unused]] MoveList<int, 3> legal_moves(const Stones& /*game*/) { return {}; }

/// Tic-tac-toe with a key that most positions share.
struct Colliding : TicTacToe {
  [[nodiscard]] unsigned key() const { return TicTacToe::key() % 5; }
};

}  // namespace

TEST_CASE("alpha-beta agrees with minimax on every position of tic-tac-toe on every kernel") {
  for (const Kernel kernel : supported_kernels()) {
    check_every_position(TicTacToe{}, {.table_mib = 1, .kernel = kernel});
  }
}

TEST_CASE("alpha-beta agrees with minimax on a game with passes") {
  check_every_position(TinyOthello{});
}

TEST_CASE("alpha-beta agrees with minimax on a game with extra moves, whatever its hooks say") {
  check_every_position(HookedBoxes{});
  check_every_position(HookedBoxes{}, {.table_mib = 1, .techniques = {false, false, false, true}});
}

TEST_CASE("alpha-beta agrees with minimax on games with cycles") {
  Noisy<Maze<60>> searcher({.table_mib = 1});
  for (std::uint64_t seed = 0; seed < 60; ++seed) check_every_position(Maze<60>{seed}, searcher);
}

TEST_CASE("a game with cycles that alpha-beta can win is won and not only kept won") {
  Noisy<Maze<60>> searcher({.table_mib = 1});
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Maze<60> game{seed};
    const int expected = Minimax(game).score(game);
    if (expected == 0) continue;
    const int first = game.mover();
    for (int ply = 0; ply < 200 && !game.moves().empty(); ++ply) {
      game.play(searcher.search(game).move);
    }
    REQUIRE(game.moves().empty());
    CHECK((game.mover() == first ? game.score() : -game.score()) == expected);
    ++wins;
  }
  CHECK(wins > 50);
}

TEST_CASE("a certain win whose margin is unproved still comes, against the slowest defence") {
  // Short steps round a ring make for long wins.
  struct Ring : Maze<120> {
    [[nodiscard]] MoveList<int, 3> moves() const {
      MoveList<int, 3> list;
      const int ways = place != 0 && drawn(3, 16) == 0 ? 0 : 2 + drawn(4, 2);
      for (int way = 0; way < ways; ++way) list.push_back(way);
      return list;
    }
    void play(int way) { place = (place + 109 + 2 * drawn(way, 13) + int{drawn(5, 8) == 0}) % 120; }
    [[nodiscard]] int mover() const { return place % 2; }
  };
  Noisy<Ring> winner({.table_mib = 1, .techniques = {.solver = false}});
  Noisy<Ring> loser({.table_mib = 1});
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    Ring game{{seed}};
    if (loser.search(game).score <= 0) continue;
    const int first = game.mover();
    for (int ply = 0; ply < 200 && !game.moves().empty(); ++ply) {
      game.play((game.mover() == first ? winner.search(game, {.work = 10'000}) : loser.search(game))
                    .move);
    }
    CHECK_MESSAGE(game.moves().empty(), "seed ", seed);
    ++wins;
  }
  CHECK(wins > 200);
}

TEST_CASE("alpha-beta finds the one winning move among hundreds") {
  const auto reply = AlphaBeta<Nim>().search({{250, 37}});
  CHECK(reply.proven);
  CHECK(reply.score == 1);
  CHECK(reply.move == Nim::Take{0, 213});
}

TEST_CASE("several threads of alpha-beta agree with minimax" * doctest::test_suite("threads")) {
  check_every_position(HookedBoxes{{0b101}}, {.table_mib = 1, .threads = 3});
  check_every_position(Maze<60>{5}, {.table_mib = 1, .threads = 3});
}

TEST_CASE("keys that collide never make alpha-beta suggest an illegal move") {
  AlphaBeta<Colliding> searcher({.table_mib = 1});
  const Minimax truth(TicTacToe{});
  for (const TicTacToe& game : truth.positions()) {
    if (!game.moves().empty()) REQUIRE(is_legal(game, searcher.search({game}).line));
  }
}

TEST_CASE("alpha-beta gives a legal move with no time, and claims nothing") {
  const Nim game{{300, 299}};
  const auto reply = AlphaBeta<Nim>().search(game, {.time = 0s});
  CHECK(is_legal(game, reply.line));
  CHECK_FALSE(reply.proven);
  CHECK(reply.nodes < 1000);
}

TEST_CASE("alpha-beta stops at its depth, where the evaluation decides") {
  const auto reply = Noisy<TicTacToe>({.table_mib = 1, .depth = 1}).search({});
  int best = -max_estimate;
  for (int cell = 0; cell < 9; ++cell) best = std::max(best, -Noise{}(TicTacToe{0, 1U << cell}));
  CHECK(reply.depth == 1);
  CHECK(reply.score == best);
  CHECK_FALSE(reply.proven);
}

TEST_CASE("a game with no evaluation is played far better than with an estimate of zero") {
  struct Estimate {
    bool zero;
    int operator()(const peer::ConnectFour& game) const {
      return zero ? 0 : DefaultEvaluation{}(game);
    }
  };
  const auto with = [](Estimate estimate) {
    return player<AlphaBeta<peer::ConnectFour, Estimate>>({.work = 2000}, {.table_mib = 1},
                                                          estimate);
  };
  const auto result = play_match(peer::ConnectFour{}, with({.zero = false}), with({.zero = true}),
                                 {.games = 60, .opening_plies = 2});
  CHECK(result.tally.count(Outcome::win) >= 45);
}

TEST_CASE("forcing moves are followed past the horizon") {
  // Edge 5 is tried first. It gives the middle box away, which one ply alone cannot see.
  const auto lead = [](const HookedBoxes& game) { return 100 * game.lead; };
  AlphaBeta<HookedBoxes, decltype(lead)> searcher(
      {.table_mib = 1, .depth = 1, .techniques = Techniques::none()}, lead);
  const HookedBoxes game{{0b110}};
  const auto reply = searcher.search(game);
  CHECK(reply.score == 0);
  CHECK(reply.move == 6);
}

TEST_CASE("a game that is too long for alpha-beta is left unproven") {
  AlphaBeta<Countdown> searcher({.table_mib = 1});
  CHECK(searcher.search({255}).score == 1);
  CHECK_FALSE(searcher.search({256}).proven);
  CHECK_FALSE(searcher.search({-1}).proven);
}

TEST_CASE("a long game is proved with the table, however early it says that it ends") {
  AlphaBeta<Stones> searcher({.table_mib = 1});
  for (const int stones : {200, 201}) {
    const auto reply = searcher.search({stones}, {.work = 1'000'000});
    CHECK(reply.proven);
    CHECK(reply.score == (stones % 4 == 0 ? -1 : 1));
  }
}

TEST_CASE("the root asks each move's priority once, and heeds an unsigned one") {
  Stones::priorities_asked = 0;
  const auto reply = AlphaBeta<Stones>({.table_mib = 1, .depth = 1}).search({200});
  CHECK(reply.move == 2);
  CHECK(Stones::priorities_asked == 3);
}

TEST_CASE("a game with long lists of moves is followed less far, and does not overflow the stack") {
  struct Wide : Countdown {
    [[nodiscard]] MoveList<std::int64_t, 4096> moves() const {
      MoveList<std::int64_t, 4096> list;
      if (left != 0) list.push_back(1);
      return list;
    }
    void play(std::int64_t /*step*/) { --left; }
  };
  AlphaBeta<Wide> searcher({.table_mib = 1});
  CHECK(searcher.search({{41}}).proven);
  CHECK_FALSE(searcher.search({{255}}).proven);
}

TEST_CASE("a reply that was made by hand claims nothing") {
  const AlphaBetaReply<int> reply{.move = 1};
  CHECK(reply.bounds.lower < 0);
  CHECK(reply.bounds.upper > 0);
}

TEST_CASE("alpha-beta refuses a finished game, a score past the limit and bad options") {
  AlphaBeta<Countdown> searcher({.table_mib = 1});
  CHECK_THROWS_WITH_AS((void)searcher.search({0}), doctest::Contains("game is over"), InputError);
  CHECK_THROWS_WITH_AS((void)searcher.search({3, 7}), doctest::Contains("max_score is 1"),
                       InputError);
  CHECK_THROWS_WITH_AS(AlphaBeta<Countdown>({.table_mib = 0}), doctest::Contains("MiB"),
                       InputError);
  CHECK_THROWS_WITH_AS(AlphaBeta<Countdown>({.threads = 0}), doctest::Contains("threads"),
                       InputError);
  CHECK_THROWS_WITH_AS(AlphaBeta<Countdown>({.depth = 0}), doctest::Contains("depth"), InputError);
}
