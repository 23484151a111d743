#include "codeabbey-connect4/game.hpp"

#include <doctest/doctest.h>

#include <gridwit/core/random.hpp>

#include "codeabbey-connect4/victory_token.hpp"
#include "support/programs.hpp"

using namespace codeabbey;
using test::Containing;

namespace {

const Token own_token("Zk3+pQ9xW2mLr7/VbT0cYh5N");

/// Plays the leftmost column with room, against a server that gives these replies in turn.
Outcome play_against(const std::vector<std::string>& replies, unsigned last_status = 200) {
  std::size_t next = 0;
  return play_game(
      own_token, Seconds{1},
      {.send =
           [&](const Request&) {
             const std::string& body = replies.at(next++);
             return Response{next == replies.size() ? last_status : 200, body};
           },
       .choose = [](const Position& position, Seconds) { return position.legal_moves().at(0); }});
}

/// What the client says on stderr, before it exits with code 2.
std::string error_against(const std::vector<std::string>& replies, unsigned last_status = 200) {
  try {
    return "no error, but " + play_against(replies, last_status).text;
  } catch (const ServerError& error) {
    return describe(error, own_token);
  }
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
  CHECK(play_against({we_win_next, "end: q83vEjlOsT+N/wEjRWeA=="}).verdict == Verdict::won);
}

TEST_CASE("markup around a victory token is no part of it") {
  const std::string end = "end: " + real_token;
  for (const std::string& reply :
       {end + "<br>", end + " <BR />\r\n", end + "&nbsp;", end + "<br", "<pre>" + end + "</pre>",
        "<b>end</b>: <b>" + real_token + "</b>", "move: -1<br>" + end + "<a href=x>Hosting</a>",
        end + "<!-- a > b\nend: no -->", end + "<script>\nend: 1 > 0\n</script>",
        end + "<!DOCTYPE html><html>\nend: of page", "message: a<b\n" + end}) {
    CAPTURE(reply);
    const Outcome outcome = play_against({we_win_next + "<br>", reply});
    CHECK(outcome.verdict == Verdict::won);
    CHECK(outcome.text == real_token);
  }
}

TEST_CASE("text that is not plainly a token is an error, even after our line of four") {
  for (const std::string end : {"expired",
                                "invalid",
                                "Unauthorized",
                                "null",
                                "",
                                "TIMEOUT",
                                "you are too slow",
                                "game_over",
                                "Http429TooManyRequests",
                                "HTTP502BadGateway",
                                "Error503ServiceUnavailab",
                                "InvalidJSONBody400",
                                "PDOExceptionSQLSTATE42000",
                                "ErrCode0x80070005",
                                "/var/www/Game/index",
                                "You+are+too+slow",
                                "SESSIONEXPIRED2024",
                                "TOKENEXPIRED0x01",
                                "ECONNREFUSEDbyProxy",
                                "123456789012345678901234",
                                "Xxxxxxxxxxxxxxxxxxxxxxxx",
                                "========================",
                                "q83vEjRWeJq8+N/w is not valid"}) {
    CHECK(error_against({we_win_next, "end: " + end}) ==
          "we made a line of four, but the reply is not plainly a victory token: 'end:" +
              (end.empty() ? "" : " " + end) + "'");
  }
  for (const std::size_t length : {24U, 20U}) {
    CHECK(error_against({we_win_next, "end: " + own_token.secret().substr(0, length)})
              .ends_with("victory token: 'end: " + std::string(length, '*') + "'"));
  }
}

TEST_CASE("fewer than one random token in 20,000 is taken for words") {
  constexpr std::string_view base64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  gridwit::Random random(1);
  int doubted = 0;
  for (int count = 0; count < 200'000; ++count) {
    std::string token(24, '=');
    for (std::size_t at = 0; at < (count % 2 == 0 ? 24 : 22); ++at)
      token[at] = base64[random.below(64U)];
    doubted += looks_like_a_token(token) ? 0 : 1;
  }
  CHECK(doubted < 10);
}

TEST_CASE("an ending that the board does not bear out is an error") {
  for (const std::string end : {"Http429TooManyRequests", "forfeit", "draw", real_token.c_str()}) {
    CHECK(error_against({opening, "end: " + end}) ==
          "the server ended the game, but the board shows no win, loss or draw: 'end: " + end +
              "'");
  }
  CHECK(error_against({they_win_next, "end: " + real_token}) == Containing{"shows no win"});
  CHECK(error_against({they_win_next, "move: 1\nend: bye"}) == Containing{"shows no win"});
}

TEST_CASE("a loss needs the server's words for it, or a line that it could make") {
  CHECK(play_against({opening, "end: game is lost\nmessage: slow"}).text == "game is lost; slow");
  CHECK(play_against({opening, "end: Game is lost."}, 400).verdict == Verdict::lost);
  CHECK(play_against({we_win_next, "end: game is lost"}).verdict == Verdict::lost);
  CHECK(play_against({they_win_next, "end: bye"}).text == "bye");
}

TEST_CASE("a token in a reply that is refused is shown whole") {
  const std::string filler(200, '.');
  const std::string end = "\nend: " + real_token;
  for (const std::string& reply : {"<html>" + filler + end, filler + "\nend: 1" + end,
                                   filler + " end: " + real_token, real_token, end + filler}) {
    const std::string error = error_against({we_win_next, reply});
    CHECK_FALSE(error.starts_with("no error"));
    CHECK(error == Containing{real_token});
  }
  CHECK(error_against({we_win_next, "<html>" + filler + "end: " + own_token.secret()})
            .ends_with("...'"));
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
  CHECK(play_against({"state: 121212" + rest, "end: tie"}).verdict == Verdict::drawn);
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
  CHECK(error_against({opening, "end: InternalServerException500"}, 500) ==
        Containing{"shows no win"});
  CHECK(error_against({we_win_next, "end: " + real_token}, 500) ==
        "we made a line of four, but the reply has HTTP status 500: 'end: " + real_token + "'");
}
