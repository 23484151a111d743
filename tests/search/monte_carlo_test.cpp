#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <gridwit/bitboard.hpp>
#include <gridwit/search/monte_carlo.hpp>
#include <tuple>
#include <vector>

#include "reference/minimax.hpp"
#include "reference/small_games.hpp"

namespace {

using gridwit::InputError;
using gridwit::Random;
using gridwit::search::Bounds;
using gridwit::search::MonteCarlo;
using gridwit::search::MonteCarloOptions;
using gridwit::search::MoveList;
using reference::DotsAndBoxes;
using reference::Minimax;
using reference::Nim;
using reference::TicTacToe;
using reference::TinyOthello;
using Maze = reference::Maze<14>;
using namespace std::chrono_literals;

template <class G>
G after(G game, const auto& move) {
  game.play(move);
  return game;
}

bool is_legal(const auto& game, const auto& move) {
  const auto moves = game.moves();
  return std::find(moves.begin(), moves.end(), move) != moves.end();
}

/// One search serves all the positions, so most of them start from what another has left.
template <class G>
void check_every_position(const G& start, const MonteCarloOptions& options = {}) {
  const Minimax minimax(start);
  MonteCarlo<G> ai(options);
  for (const G& game : minimax.positions()) {
    if (const auto moves = game.moves(); moves.begin() == moves.end()) continue;
    const auto reply = ai.search(game);
    const int score = minimax.score(game);
    REQUIRE(reply.proven);
    REQUIRE(reply.bounds == Bounds{score, score});
    REQUIRE(minimax.score(game, reply.move) == score);
  }
}

/// Nim with both hooks. Only the move `liked` has a prior, and a playout takes whole heaps.
struct GuidedNim : Nim {
  Take liked{};
  double liking = 1;
  /// Counts the calls of the playout policy.
  int* calls = nullptr;
  bool keys_collide = false;

  [[nodiscard]] double prior(Take take) const { return take == liked ? liking : 0; }
  [[nodiscard]] Take playout_move(Random& /*random*/) const {
    if (calls != nullptr) ++*calls;
    return moves()[0];
  }
  [[nodiscard]] int key() const { return keys_collide ? 0 : Nim::key(); }
};

/// Its moves are a set of cells. The players take them in turn, and who takes the corner wins.
struct CornerRace {
  using Board = gridwit::Bitboard<3, 2>;
  static constexpr int max_moves = 6;

  Board left = ~Board{};

  [[nodiscard]] Board moves() const { return left.test({1, 2}) ? left : Board{}; }
  void play(gridwit::Cell cell) { left.reset(cell); }
  [[nodiscard]] int mover() const { return left.count() % 2; }
  [[nodiscard]] static int score() { return -1; }
  [[nodiscard]] std::size_t key() const { return std::hash<Board>{}(left); }
};

/// One player makes `width`-way choices for `length` plies, and gets `long_score`. But the first of
/// the moves at the start ends the game after `short_length` plies, with the score `short_score`.
struct Fork {
  static constexpr int max_score = 48;
  static inline int plies_played = 0;

  int width = 2;
  int length = 0;
  int long_score = 5;
  int short_length = 0;
  int short_score = 0;
  int ply = 0;
  bool is_short = false;
  std::uint64_t path = 1;

  [[nodiscard]] MoveList<int, 100> moves() const {
    MoveList<int, 100> list;
    const bool over = ply == (is_short ? short_length : length);
    for (int move = 0; !over && move < width; ++move) list.push_back(move);
    return list;
  }
  void play(int move) {
    is_short |= ply++ == 0 && move == 0;
    path = Random(path, static_cast<std::uint64_t>(move))();
    ++plies_played;
  }
  [[nodiscard]] static int mover() { return 0; }
  [[nodiscard]] int score() const { return is_short ? short_score : long_score; }
  [[nodiscard]] std::uint64_t key() const { return path; }
};

/// It has 599 moves, and is far too large to prove.
constexpr Nim wide{{300, 299}};

}  // namespace

TEST_CASE("Monte Carlo search proves what minimax finds, in every position") {
  check_every_position(TicTacToe{});
  check_every_position(TinyOthello{});
  check_every_position(DotsAndBoxes{});
  check_every_position(Nim{{6, 5}});
  check_every_position(CornerRace{});
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    check_every_position(Maze{seed}, {.pool_mib = 1, .max_playout_length = 30});
  }
}

TEST_CASE("a prior of zero and a poor playout policy never make a proof wrong") {
  check_every_position(GuidedNim{{{5, 4}}, {0, 1}});
}

TEST_CASE("Monte Carlo search on threads proves what minimax finds" *
          doctest::test_suite("threads")) {
  check_every_position(DotsAndBoxes{0b11}, {.pool_mib = 16, .threads = 3});
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    check_every_position(Maze{seed}, {.pool_mib = 1, .threads = 3, .max_playout_length = 30});
  }
}

TEST_CASE("threads share out the playouts, and a pool that fills" *
          doctest::test_suite("threads")) {
  MonteCarlo<Nim> ai({.pool_mib = 1, .threads = 3, .expand_after = 1});
  const auto reply = ai.search(wide, {.work = 5000});
  CHECK(reply.playouts == 5000);
  CHECK(is_legal(wide, reply.move));
}

TEST_CASE("a few hundred playouts find a best move in nearly every position") {
  const Minimax minimax(TicTacToe{});
  MonteCarlo<TicTacToe> ai({.pool_mib = 1});
  int unproven = 0;
  int mistakes = 0;
  for (const TicTacToe& game : minimax.positions()) {
    if (game.moves().size() < 6) continue;
    ai.clear();
    const auto reply = ai.search(game, {.work = 500});
    REQUIRE(reply.bounds.lower <= minimax.score(game, reply.move));
    REQUIRE(reply.bounds.upper >= minimax.score(game));
    unproven += reply.proven ? 0 : 1;
    mistakes += minimax.score(game, reply.move) == minimax.score(game) ? 0 : 1;
  }
  CHECK(unproven > 50);
  CHECK(mistakes < 10);
}

TEST_CASE("the line of a proof is best play to the end, and its value is the result") {
  const Minimax minimax(DotsAndBoxes{0b11});
  DotsAndBoxes game = minimax.positions()[0];
  const auto reply = MonteCarlo<DotsAndBoxes>({.margin_weight = 1}).search(game);
  CHECK(reply.value == doctest::Approx(minimax.score(game) / 3.0).epsilon(0.01));
  CHECK(reply.line.at(0) == reply.move);
  for (const int move : reply.line) {
    REQUIRE(is_legal(game, move));
    CHECK(minimax.score(game, move) == minimax.score(game));
    game.play(move);
  }
  CHECK(game.moves().empty());
}

TEST_CASE("a proven winner ends a game whose positions repeat") {
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    MonteCarlo<Maze> ai({.pool_mib = 1, .max_playout_length = 30});
    Maze game{seed};
    if (ai.search(game).bounds.lower <= 0) continue;
    ++wins;
    for (int ply = 0; ply < 100 && !game.moves().empty(); ++ply) game.play(ai.search(game).move);
    CHECK(game.moves().empty());
  }
  CHECK(wins > 10);
}

TEST_CASE("the tree is kept from move to move, until it is cleared") {
  MonteCarlo<TicTacToe> ai;
  const auto first = ai.search({}, {.work = 3001});
  REQUIRE(first.playouts == 3001);
  CHECK(first.reused_playouts == 0);
  CHECK(ai.search({}, {.work = 0}).reused_playouts == 3001);

  const TicTacToe later = after(after(TicTacToe{}, first.line.at(0)), first.line.at(1));
  const auto kept = ai.search(later, {.work = 0});
  CHECK(kept.reused_playouts > 30);
  CHECK(kept.nodes < first.nodes / 2);
  CHECK(kept.move == first.line.at(2));

  ai.clear();
  CHECK(ai.search(later, {.work = 10}).reused_playouts == 0);
  CHECK(ai.search({}, {.work = 10}).reused_playouts == 0);
}

TEST_CASE("keys that collide never yield an illegal move from a kept tree") {
  MonteCarlo<GuidedNim> ai({.pool_mib = 1});
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    GuidedNim game{{{random.below(9), 1 + random.below(9)}}};
    game.keys_collide = true;
    REQUIRE(is_legal(game, ai.search(game, {.work = 200}).move));
  }
}

TEST_CASE("a full pool still gives a legal move, and ends a search that has no limit") {
  MonteCarlo<Nim> ai({.pool_mib = 1, .expand_after = 1});
  const auto unlimited = ai.search(wide);
  CHECK_FALSE(unlimited.proven);
  CHECK(is_legal(wide, unlimited.move));
  CHECK(unlimited.nodes * 32 <= 1 << 20);
  CHECK(unlimited.nodes * 40 > 1 << 20);

  const auto limited = ai.search(wide, {.work = 2000});
  CHECK(limited.playouts == 2000);
  CHECK(is_legal(wide, limited.move));
  const Nim next = after(wide, limited.move);
  CHECK(is_legal(next, ai.search(next, {.work = 100}).move));
}

TEST_CASE("no time, no work or a stop still gives a legal move") {
  gridwit::StopSource source;
  source.request_stop();
  MonteCarlo<Nim> ai({.pool_mib = 1});
  for (const auto& limits : std::vector<gridwit::Limits>{
           {.time = 0s}, {.time = -1s}, {.work = 0}, {.stop = source.get_token()}}) {
    const auto reply = ai.search(wide, limits);
    CHECK(reply.playouts == 0);
    CHECK_FALSE(reply.proven);
    CHECK(is_legal(wide, reply.move));
  }
}

TEST_CASE("Monte Carlo search reads time from the caller's clock") {
  gridwit::Seconds now{};
  MonteCarlo<Nim> ai({.pool_mib = 1, .clock = [&] { return now += 1h; }});
  CHECK(ai.search(wide, {.time = 5h}).playouts > 0);
  CHECK(now == 6h);
}

TEST_CASE("the clock is read often, even when the playouts turn from short to long") {
  int last_look = Fork::plies_played = 0;
  int longest_gap = 0;
  const auto clock = [&] {
    longest_gap = std::max(longest_gap, Fork::plies_played - last_look);
    last_look = Fork::plies_played;
    return gridwit::Seconds{};
  };
  MonteCarlo<Fork> ai({.pool_mib = 4, .clock = clock});
  (void)ai.search({.length = 900, .long_score = -5, .short_length = 8, .short_score = 5},
                  {.time = 1h, .work = 3000});
  CHECK(Fork::plies_played > 1'000'000);
  CHECK(longest_gap < 12'000);
}

TEST_CASE("the look for a kept tree is bounded, however many extra moves there are") {
  MonteCarlo<Fork> ai({.pool_mib = 16, .expand_after = 1});
  const Fork game{.width = 4, .length = 12, .short_length = 12, .short_score = 5};
  REQUIRE(ai.search(game, {.work = 60'000}).nodes > 80'000);
  Fork other = game;
  other.path = 2;
  Fork::plies_played = 0;
  CHECK(ai.search(other, {.work = 0}).reused_playouts == 0);
  CHECK(Fork::plies_played < 12'000);
}

TEST_CASE("a narrow proven loss is not chosen over moves that have each won once") {
  const Fork game{.width = 100, .length = 10, .short_length = 1, .short_score = -1};
  const auto reply = MonteCarlo<Fork>({.pool_mib = 1}).search(game, {.work = 100});
  CHECK(reply.move != 0);
}

TEST_CASE("a seed and a count of playouts fix the reply, whatever the kernel") {
  const auto search = [](gridwit::Kernel kernel, std::uint64_t seed) {
    const auto reply =
        MonteCarlo<DotsAndBoxes>({.kernel = kernel, .seed = seed}).search({}, {.work = 9000});
    return std::tuple(reply.value, reply.nodes, reply.line);
  };
  const auto expected = search(gridwit::Kernel::portable, 1);
  for (const auto kernel : gridwit::supported_kernels()) CHECK(search(kernel, 1) == expected);
  CHECK(search(gridwit::Kernel::portable, 2) != expected);
}

TEST_CASE("priors choose the first move to try, and the playouts follow the game's policy") {
  int calls = 0;
  const GuidedNim game{wide, {1, 17}, 1, &calls};
  MonteCarlo<GuidedNim> ai({.pool_mib = 1});
  CHECK(ai.search(game, {.time = 0s}).move == game.liked);
  // Both heaps are left, so the other player takes one and the mover the last.
  const auto reply = ai.search(game, {.work = 3});
  CHECK(calls == 6);
  CHECK(reply.move == game.liked);
  CHECK(reply.value == 0.75);
}

TEST_CASE("Monte Carlo search refuses a finished game, a bad prior and options out of range") {
  MonteCarlo<GuidedNim> ai({.pool_mib = 1});
  CHECK_THROWS_WITH_AS((void)ai.search({}), "the game is over, so there is no move to make",
                       InputError);
  for (const double liking : {-1.0, double{NAN}, HUGE_VAL}) {
    CHECK_THROWS_AS((void)ai.search({wide, {0, 1}, liking}), InputError);
  }
  CHECK(ai.search({{{2, 1}}}).move == Nim::Take{0, 1});

  for (const auto& options : std::vector<MonteCarloOptions>{{.pool_mib = 0},
                                                            {.pool_mib = 32769},
                                                            {.threads = 0},
                                                            {.exploration = -0.1},
                                                            {.exploration = NAN},
                                                            {.margin_weight = 1.5},
                                                            {.expand_after = 0},
                                                            {.max_playout_length = 0}}) {
    CHECK_THROWS_AS(MonteCarlo<Nim>{options}, InputError);
  }
}

TEST_CASE("a playout policy that copies the generator is told from one that does not") {
  struct Copying : Nim {
    [[nodiscard]] Take playout_move(Random /*random*/) const { return moves()[0]; }
  };
  CHECK(gridwit::search::detail::mcts::copies_the_generator<Copying>);
  CHECK_FALSE(gridwit::search::detail::mcts::copies_the_generator<GuidedNim>);
}

TEST_CASE("a node with the most visits that it can count keeps its mean") {
  using gridwit::search::detail::mcts::Tally;
  Tally tally;
  for (int i = 0; i < 100'000; ++i) tally = tally.plus({4096, 4096 * 256});
  CHECK(tally.visits() <= Tally::max_visits);
  CHECK(tally.visits() > Tally::max_visits / 2);
  CHECK(tally.mean() == doctest::Approx(0.25));
}
