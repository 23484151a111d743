#include <doctest/doctest.h>

#include <gridwit/search/check.hpp>
#include <memory>
#include <vector>

#include "reference/small_games.hpp"
#include "support/containing.hpp"

using namespace gridwit::search;
using gridwit::InputError;
using gridwit::Random;
using test::Containing;

namespace {

enum class Flaw {
  none,
  restless_moves,
  duplicate_move,
  too_many_moves,
  full_list,
  early_is_over,
  wide_score,
  shared_state,
  chancy_play,
  key_without_mover,
  key_without_stones,
  key_without_prize,
  key_without_future,
  repetition,
  no_end,
  three_movers,
  one_mover,
  wide_estimate,
  illegal_forcing_move,
  illegal_playout_move,
  negative_prior,
};

/// The players take one or two stones in turn, and who takes the last wins. It has every optional
/// member, and the flaw that it is given.
struct Stones {
  static constexpr int max_moves = 3;
  static constexpr int max_score = 2;

  Flaw flaw = Flaw::none;
  int stones = 12;
  int turns = 0;
  int first_take = 0;
  std::shared_ptr<int> shared = std::make_shared<int>(0);

  [[nodiscard]] bool has(Flaw which, int at) const { return flaw == which && stones == at; }

  [[nodiscard]] std::vector<int> moves() const {
    if (has(Flaw::restless_moves, 12) && ++*shared % 2 == 0) return {2, 1};
    if (has(Flaw::duplicate_move, 5)) return {1, 2, 1};
    if (has(Flaw::too_many_moves, 5)) return {1, 2, 3, 4};
    if (has(Flaw::full_list, 5)) {
      MoveList<int, 1> list;
      for (const int take : {1, 2}) list.push_back(take);
    }
    if (has(Flaw::repetition, 5)) return {0, 1};
    if (flaw == Flaw::no_end) return {-1};
    if (stones <= 1) return stones == 0 ? std::vector<int>{} : std::vector{1};
    return {1, 2};
  }
  void play(int take) {
    if (has(Flaw::shared_state, 5)) ++*shared;
    if (has(Flaw::chancy_play, 5)) stones -= ++*shared % 2;
    if (turns++ == 0) first_take = take;
    stones -= take;
  }
  [[nodiscard]] int mover() const {
    return turns % (flaw == Flaw::three_movers ? 3 : flaw == Flaw::one_mover ? 1 : 2);
  }
  [[nodiscard]] int score() const {
    if (flaw == Flaw::key_without_prize || flaw == Flaw::key_without_future) return -first_take;
    return flaw == Flaw::wide_score ? -3 : -2;
  }
  [[nodiscard]] int key() const {
    if (flaw == Flaw::key_without_mover) return stones;
    if (flaw == Flaw::key_without_stones) return mover() + 2 * (stones <= 1 ? 1 : stones);
    // The first take sets the prize. One key leaves it out at the end, and the other until then.
    const bool knows_prize =
        flaw == (stones == 0 ? Flaw::key_without_future : Flaw::key_without_prize);
    return mover() + 3 * (knows_prize ? first_take : 0) + 9 * stones +
           (flaw == Flaw::shared_state ? 1000 * *shared : 0);
  }

  [[nodiscard]] bool is_over() const { return stones == 0 || has(Flaw::early_is_over, 1); }
  [[nodiscard]] int evaluate() const {
    return max_estimate + (has(Flaw::wide_estimate, 5) ? 1 : 0);
  }
  [[nodiscard]] std::vector<int> forcing_moves() const {
    return {has(Flaw::illegal_forcing_move, 1) ? 2 : moves()[0]};
  }
  [[nodiscard]] int playout_move(Random& /*random*/) const {
    return has(Flaw::illegal_playout_move, 1) ? 2 : moves()[0];
  }
  [[nodiscard]] double prior(int take) const { return has(Flaw::negative_prior, 5) ? 1 - take : 0; }
};

/// Its copy constructor forgets whose turn it is.
struct Forgetful : reference::Nim {
  Forgetful() : Nim{{3, 3}} {}
  Forgetful(const Forgetful& other) : Nim{other.heaps} {}  // NOLINT(bugprone-copy-constructor-init)
  Forgetful& operator=(const Forgetful&) = default;
};

}  // namespace

TEST_CASE("the checker passes games with passes, extra moves, cycles and every optional member") {
  CHECK(to_string(check(Stones{.stones = 2}, {.games = 1, .seed = 3})) ==
        "no fault in 1 games and 2 positions");
  CHECK_FALSE(check(Stones{}).fault);
  CHECK_FALSE(check(reference::TinyOthello{}, {.games = 200}).fault);
  CHECK_FALSE(check(reference::DotsAndBoxes{}, {.games = 200}).fault);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    CHECK_FALSE(check(reference::Maze<30>{seed}, {.games = 10, .max_plies = 50}).fault);
  }
}

TEST_CASE("the checker names each broken rule, with moves that lead to where it breaks") {
  constexpr int anywhere = -1;
  struct Case {
    Flaw flaw;
    int stones;
    const char* rule;
    const char* evidence;
  };
  const std::vector<Case> cases{
      {Flaw::restless_moves, 12, "always gives the same answers", "two calls of moves() differ"},
      {Flaw::duplicate_move, 5, "no move is listed twice", "moves() repeats 1"},
      {Flaw::too_many_moves, 5, "at most max_moves", "more than 3"},
      {Flaw::full_list, 5, "no member throws", "more moves than its MoveList's capacity of 1"},
      {Flaw::early_is_over, 1, "is_over() is true exactly when", "it is true, and moves() has 1"},
      {Flaw::wide_score, 0, "within max_score", "score() is -3, and max_score is 2"},
      {Flaw::shared_state, 5, "copies share nothing", "on a copy changed key() of the original"},
      {Flaw::chancy_play, 5, "always has the same effect", "on two copies leaves"},
      {Flaw::key_without_mover, anywhere, "the key tells whose turn it is", "the other mover"},
      {Flaw::key_without_stones, anywhere, "equal keys mean", "same key, but moves() differs"},
      {Flaw::key_without_prize, 0, "equal keys mean", "same key, but score() differs"},
      {Flaw::key_without_future, anywhere, "equal keys mean", "score() differs after"},
      {Flaw::repetition, 5, "no position comes back", "the same as 2 moves before"},
      {Flaw::no_end, 1012, "a game ends", " ... "},
      {Flaw::three_movers, anywhere, "there are two movers", "a third value"},
      {Flaw::one_mover, 0, "there are two movers", "never changed"},
      {Flaw::wide_estimate, 5, "within max_estimate", "evaluate() is 1000001"},
      {Flaw::illegal_forcing_move, 1, "forcing moves are legal", "forcing_moves() has 2"},
      {Flaw::illegal_playout_move, 1, "a playout's moves are legal", "playout_move() gave 2"},
      {Flaw::negative_prior, 5, "not below zero", "prior(2) is -1"}};
  for (const Case& known : cases) {
    const CheckResult result = check(Stones{known.flaw});
    INFO(to_string(result));
    REQUIRE(result.fault);
    CHECK(result.complete);
    CHECK(result.fault->rule == Containing{known.rule});
    CHECK(result.fault->evidence == Containing{known.evidence});
    Stones game{known.flaw};
    for (const int take : result.fault->moves) game.play(take);
    CHECK((known.stones == anywhere || game.stones == known.stones));
  }
}

TEST_CASE("the checker finds a lossy copy, and shows any move") {
  CHECK(
      to_string(check(Forgetful{})) ==
      "the rule that a copy gives the same answers is broken after #2: mover() differs in a copy");
}

TEST_CASE("the checker finds a hook with other parameters, but minds no field of a hook's name") {
  struct Slip : reference::TicTacToe {
    int moves_left = 9;
    [[nodiscard]] int prior() const { return moves_left; }
  };
  CHECK(to_string(check(Slip{})) ==
        "the rule that an optional member has the documented parameters is broken at the start: a "
        "search calls prior(move), and would do without this one");
}

TEST_CASE("a check stops at its limits, and refuses a finished game") {
  const CheckResult result = check(Stones{}, {.limits = {.work = 10}});
  CHECK(result.games == 10);
  CHECK_FALSE(result.complete);
  CHECK(to_string(result) == Containing{"when a limit ended the check"});
  CHECK(check(Stones{}, {.games = 10, .limits = {.work = 10}}).complete);
  CHECK(check(Stones{}, {.limits = {.time = gridwit::Seconds{0}}}).positions == 0);
  CHECK_THROWS_AS((void)check(Stones{.stones = 0}), InputError);
  CHECK_THROWS_AS((void)check(Stones{}, {.games = 0}), InputError);
}
