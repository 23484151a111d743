#include "codeabbey-connect4-referee/referee.hpp"

#include <doctest/doctest.h>

#include <gridwit/connect4/notation.hpp>
#include <set>

#include "codeabbey-connect4/game.hpp"
#include "support/programs.hpp"

using namespace codeabbey;
using namespace std::chrono_literals;

TEST_CASE("an opening is one mark of each player, either on top of the other") {
  Referee referee({.seed = 1});
  std::set<std::string> openings;
  for (int game = 0; game < 2000; ++game) {
    const std::string state = read_reply(referee.answer("token: a")).state.value();
    REQUIRE(gridwit::connect4::from_state<9, 8>(state).ply() == 2);
    openings.insert(state);
  }
  CHECK(openings.size() == 9 * 8 + 2 * 9);
}

TEST_CASE("the client's verdict on any game is the referee's") {
  Referee referee({.seed = 2, .move_time = 1h});
  gridwit::Random random(3);
  std::map<Verdict, int> verdicts;
  for (int game = 0; game < 200; ++game) {
    Response last;
    const Outcome outcome = play_game(
        Token("a"), 1s,
        {.send = [&](const Request& request) { return last = referee.answer(to_text(request)); },
         .choose =
             [&](const Position& position, Seconds) {
               const auto moves = position.legal_moves();
               return moves.at(random.below(moves.size()));
             }});
    const std::string end = read_reply(last).end.value();
    CHECK(outcome.verdict == (end == "game is lost"    ? Verdict::lost
                              : end == "game is drawn" ? Verdict::drawn
                                                       : Verdict::won));
    ++verdicts[outcome.verdict];
  }
  CHECK(verdicts[Verdict::won] > 50);
  CHECK(verdicts[Verdict::lost] > 50);
}

TEST_CASE("a late move loses") {
  std::chrono::steady_clock::time_point now;
  Referee referee({.clock = [&] { return now; }});
  (void)referee.answer("token: a");
  now += 5s;
  CHECK(referee.answer("token: a\nmove: 0").body.starts_with("move: "));
  now += 5001ms;
  CHECK(referee.answer("token: a\nmove: 0").body ==
        "end: game is lost\nmessage: the move came too late\n");
  CHECK(referee.answer("token: a\nmove: 0").status == 400);
}

TEST_CASE("a bad request is refused, and changes no game") {
  Referee referee({.move_time = 1h, .opponent = [](const Position& position) {
                     return Column{position.can_play({0}) ? 0 : 8};
                   }});
  CHECK(referee.answer("hello").body == "error: there is no 'token' line\n");
  CHECK(referee.answer("token: a\nmove: 0").body == test::Containing{"no game in play"});
  (void)referee.answer("token: a");
  CHECK(referee.answer("token: a\nmove: -1").body ==
        "error: the move is not a column from 0 to 8\n");
  for (int move = 0; move < 4; ++move) (void)referee.answer("token: a\nmove: 0");
  CHECK(referee.answer("token: a\nmove: 0").body == "error: column 0 is full\n");
  CHECK(referee.answer("token: a\nmove: 1").status == 200);
}

TEST_CASE("past its limit of games the referee drops the one that has waited longest") {
  std::chrono::steady_clock::time_point now;
  Referee referee({.clock = [&] { return now += 1us; }});
  for (std::size_t game = 0; game <= Referee::max_games; ++game) {
    (void)referee.answer("token: " + std::to_string(game));
  }
  CHECK(referee.answer("token: 0\nmove: 0").status == 400);
  CHECK(referee.answer("token: 1\nmove: 0").status == 200);
}
