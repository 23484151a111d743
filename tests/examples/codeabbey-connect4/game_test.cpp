#include "codeabbey-connect4/game.hpp"

#include <doctest/doctest.h>

#include "support/programs.hpp"

using namespace codeabbey;

namespace {

/// Plays the leftmost column with room, against a server that gives these replies in turn.
Outcome play_against(const std::vector<std::string>& replies, unsigned last_status = 200) {
  std::size_t next = 0;
  return play_game(
      Token("0wnT0ken0wnT0ken0wnT0ken"), Seconds{1},
      {.send =
           [&](const Request&) {
             const std::string& body = replies.at(next++);
             return Response{next == replies.size() ? last_status : 200, body};
           },
       .choose = [](const Position& position, Seconds) { return position.legal_moves().at(0); }});
}

const std::string opening = "state: 0 2 0 0 0 0 0 0 1";
const std::string we_win_next = "state: 111 0 0 22 0 0 0 0 2";
const std::string they_win_next = "state: 1 0 1 222 0 0 0 0 1";
const std::string real_token = "q83vEjRWeJq8+N/wEjRWeA==";

}  // namespace

TEST_CASE("our line of four brings the victory token, alone or after a state") {
  for (const std::string& reply :
       {"end: " + real_token,
        "move: 0\nstate: 1111 0 0 22 0 0 0 0 2\nend: " + real_token + "\nmessage: hi"}) {
    const Outcome outcome = play_against({we_win_next, reply});
    CHECK(outcome.verdict == Verdict::won);
    CHECK(outcome.text == real_token);
  }
  CHECK(play_against({we_win_next, "end: VICTORY-TOKEN"}).verdict == Verdict::won);
  CHECK(play_against({we_win_next, "end: q83vEjlOsT+N/wEjRWeA=="}).verdict == Verdict::won);
}

TEST_CASE("a server that gives up early with a token is believed") {
  CHECK(play_against({opening, "end: " + real_token}).verdict == Verdict::won);
}

TEST_CASE("words of defeat are never a victory, even after our line of four") {
  for (const std::string end : {"game is lost", "lost", "TIMEOUT", "you are too slow", "game_over",
                                "0wnT0ken0wnT0ken0wnT0ken"}) {
    CAPTURE(end);
    CHECK(play_against({we_win_next, "end: " + end}).verdict == Verdict::lost);
  }
  for (const std::string end : {"forfeit", "TimeLimitExceeded5s", ""}) {
    CAPTURE(end);
    CHECK(play_against({opening, "end: " + end}).verdict == Verdict::lost);
  }
  CHECK(play_against({opening, "end: game is lost\nmessage: slow"}).text == "game is lost; slow");
}

TEST_CASE("the server's line of four is a loss, whatever it says") {
  const std::string state = "state: 11 0 1 2222 0 0 0 0 1\n";
  const std::string end = "end: " + real_token;
  for (const std::string& reply :
       {"move: 3\n" + state, "move: 3\n" + state + end, "move: 3\n" + end, state + end}) {
    CHECK(play_against({they_win_next, reply}).verdict == Verdict::lost);
  }
}

TEST_CASE("a full board with no line is a draw") {
  const std::string rest =
      " 12121212 21212121 21212121 12121212 12121212 21212121 21212121 12121212";
  CHECK(play_against({"state: 121212" + rest, "move: 0\nstate: 12121212" + rest + "\nend: draw"})
            .verdict == Verdict::drawn);
}

TEST_CASE("a state that does not follow from the moves is refused") {
  CHECK_THROWS_WITH(
      play_against({opening, "move: 7\nstate: 1 2 0 0 0 0 2 0 1"}),
      "impossible state: the moves played give '1 2 0 0 0 0 0 2 1', but the server sent");
  CHECK_THROWS_AS(play_against({opening, opening}), ServerError);
  CHECK_THROWS_WITH(play_against({"state: 1 2 0"}),
                    "impossible state: the state has 3 columns, not 9");
  CHECK_THROWS_WITH(play_against({"state: 0 3 0 0 0 0 0 0 1"}),
                    "impossible state: it has marks other than 0, 1 and 2");
  CHECK_THROWS_AS(play_against({"state: 1 1 0 0 0 0 0 0 1"}), ServerError);
  CHECK_THROWS_WITH(play_against({"state: 11 1 1 2222 0 0 0 0 0"}),
                    "impossible state: the game is over");
  CHECK_THROWS_WITH(play_against({"state: 0 12121212 0 0 0 0 0 0 0", "move: 1\n" + opening}),
                    "impossible move: column 1 is full");
  CHECK_THROWS_WITH(play_against({"end: " + real_token}),
                    "the server ended the game before it began");
  CHECK_THROWS_WITH(play_against({we_win_next, "state: 1111 0 0 22 0 0 0 0 2"}),
                    "we made a line of four, but the server sent no victory token");
}

TEST_CASE("thinking leaves room for the network") {
  CHECK(thinking_time(Seconds{0.01}, Seconds{9}).count() == 0.01);
  CHECK(thinking_time(Seconds{4}, Seconds{0.1}).count() == 4);
  CHECK(thinking_time(Seconds{60}, Seconds{0}).count() == 4.5);
  CHECK(thinking_time(Seconds{4}, Seconds{1}).count() == 2.5);
  CHECK(thinking_time(Seconds{4}, Seconds{9}).count() == 0.05);
}

TEST_CASE("what comes with an error status is never a victory token") {
  CHECK(play_against({opening, "end: InternalServerException500"}, 500).verdict == Verdict::lost);
  CHECK(play_against({we_win_next, "end: Exception500"}, 500).verdict == Verdict::lost);
}
