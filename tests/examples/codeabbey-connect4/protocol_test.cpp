#include "codeabbey-connect4/protocol.hpp"

#include <doctest/doctest.h>

#include "codeabbey-connect4/url.hpp"
#include "support/programs.hpp"

using namespace codeabbey;
using test::Containing;

TEST_CASE("a request holds the token as it is, and reads back") {
  const Token token(" ab+c/d== \r\n");
  CHECK(to_text(Request{token}) == "token: ab+c/d==\n");
  CHECK(to_text(Request{token, Column{0}}) == "token: ab+c/d==\nmove: 0\n");
  const Request request = read_request("Move:8\r\nother: 1\r\n\r\n TOKEN : ab+c/d==");
  CHECK(request.token.secret() == "ab+c/d==");
  CHECK(request.move == Column{8});
}

TEST_CASE("a token that could add to a request is refused, without being quoted") {
  CHECK_THROWS_WITH(Token("abc\nmove: 1"), "the token has a line break in it");
  CHECK_THROWS_WITH(Token("abc\rmove: 1"), "the token has a line break in it");
  CHECK_THROWS_WITH(Token(" "), "the token is empty");
  CHECK_THROWS_WITH(Token(std::string(1025, 'a')), "the token is longer than 1024 bytes");
  for (const char* text : {"a b", "a\x1b", "caf\xC3\xA9"}) CHECK_THROWS(Token{text});
}

TEST_CASE("an echo of the token is blanked, even if it is escaped or cut short") {
  const Token token("Zm9vYmFy+c2VjcmV0/QUJDREVG");
  CHECK(token.quote_without_secret("bad Zm9vYmFy+c2VjcmV0/QUJDREVG\r\n") ==
        "'bad **************************'");
  CHECK(token.quote_without_secret("Zm9vYmFy%2Bc2VjcmV0%2FQUJDREV") ==
        "'********%2B********%2F*******'");
  CHECK(token.quote_without_secret(std::string(117, '.') + token.secret()) ==
        Containing{".***...'"});
  CHECK(Token("t").quote_without_secret("t lost t") == "'* lost *'");
}

TEST_CASE("a reply reads the same in any order, case and line ending") {
  const Reply expected{.move = Column{7}, .state = "0 21 0 0 0 0 0 2 1"};
  CHECK(to_text(expected) == "move: 7\nstate: 0 21 0 0 0 0 0 2 1\n");
  for (const char* text : {"move: 7\nstate: 0 21 0 0 0 0 0 2 1\n",
                           "\xEF\xBB\xBFSTATE:\t0 21 0 0 0 0 0 2 1 \r\n\r\nscore: 1\r\nMove:7",
                           "<b>Notice</b>: old PHP<br>\nmove: 7\nstate: 0 21 0 0 0 0 0 2 1"}) {
    CHECK(read_reply({.body = text}) == expected);
  }
  CHECK(read_reply({400, "end: game is lost\nmessage: slow: very"}) ==
        Reply{.end = "game is lost", .message = "slow: very"});
}

TEST_CASE("what is not a reply is named for what it is") {
  CHECK_THROWS_WITH((void)read_reply({200, "<!DOCTYPE html><style>\nend: 0;\n</style>"}),
                    "the server sent a web page, not a reply; check the URL");
  CHECK_THROWS_WITH((void)read_reply({404, "<h1>Not found</h1>"}),
                    "the server sent a web page, not a reply; check the URL (HTTP status 404)");
  CHECK_THROWS_WITH((void)read_reply({200, "wrong token"}), "the server refused the request");
  CHECK_THROWS_WITH((void)read_reply({500, "state: 0"}),
                    "the server refused the request (HTTP status 500)");
  CHECK_THROWS_WITH((void)read_reply({200, "\r\n"}), "the server's reply is empty");
  CHECK_THROWS_WITH((void)read_reply({200, "move: 1"}), "bad reply: a move but no state");
  CHECK_THROWS_WITH((void)read_reply({200, "move: 9\nstate: 0"}),
                    "bad reply: the move is not a column from 0 to 8");
  CHECK_THROWS_WITH((void)read_reply({200, "end: a\nend: b"}),
                    "bad reply: there are two different 'end' lines");
}

TEST_CASE("a URL is taken apart, and no byte of it can break the request line") {
  CHECK(parse_url(" HTTP://LocalHost ") == Url{"localhost", 80, "/"});
  CHECK(parse_url("localhost:81?a=http://b#c") == Url{"localhost", 81, "/?a=http://b"});
  CHECK(parse_url("http://[::1]:81/a").authority() == "[::1]:81");
  CHECK(parse_url("http://[::1]/a").authority() == "[::1]");
  CHECK(parse_url("http://localhost/a b\r\nX: y").target == "/a%20b%0D%0AX:%20y");
  CHECK_THROWS_WITH((void)parse_url("https://localhost/"),
                    "https is not supported: this client speaks plain http");
  for (const char* bad : {"", "http://", "ftp://localhost", "http://localhost:0", "localhost:65536",
                          "http://localhost:x", "http://a:b@localhost", "http://local\nhost"}) {
    CHECK_THROWS_AS((void)parse_url(bad), std::invalid_argument);
  }
}

TEST_CASE("a redirect's address is resolved against the old one") {
  const Url base{"localhost", 81, "/a/b/c.php?x=/1"};
  CHECK(resolve_url(base, "d.php") == Url{"localhost", 81, "/a/b/d.php"});
  CHECK(resolve_url(base, "../d/./e/..").target == "/a/d/");
  CHECK(resolve_url(base, "/../d").target == "/d");
  CHECK(resolve_url(base, "?y").target == "/a/b/c.php?y");
  CHECK(resolve_url(base, "//127.0.0.1/d") == Url{"127.0.0.1", 80, "/d"});
  CHECK(resolve_url(base, "http://127.0.0.1:82") == Url{"127.0.0.1", 82, "/"});
}
