// What the servers and the judges send, and what they are sent.
#include <sstream>

#include "codeabbey-connect4-referee/referee.hpp"
#include "codeabbey-connect4/compression.hpp"
#include "codeabbey-connect4/url.hpp"
#include "codingame-connect4/protocol.hpp"
#include "codingame-othello/protocol.hpp"
#include "codingame-ultimate-tic-tac-toe/protocol.hpp"
#include "crazy-minesweeper/protocol.hpp"
#include "fuzz/fuzz.hpp"

namespace fuzz {
namespace {

void codeabbey_reply(const codeabbey::Response& response) {
  try {
    const codeabbey::Reply reply = read_reply(response);
    require(reply.state || reply.end, "a reply has a state or an end");
    require(!reply.move || codeabbey::Position{}.can_play(*reply.move), "its move is a column");
  } catch (const codeabbey::ServerError& error) {
    const std::string shown = codeabbey::Token("SECRET").quote_without_secret(error.evidence());
    require(is_plain(error.what()) && is_plain(shown), "a server's words are shown as plain text");
    require(shown.find("SECRET") == std::string::npos, "the token is blanked");
  }
}

void redirect(std::string_view location) {
  const codeabbey::Url url = codeabbey::resolve_url({"example.invalid", 80, "/a/b"}, location);
  const std::string sent = url.authority() + url.target;
  require(is_plain(sent) && sent.find(' ') == std::string::npos, "a URL is one plain word");
}

}  // namespace

/// Reads the bytes as a reply, as requests that are split by `;`, and as a redirect.
void codeabbey_messages(std::string_view bytes) {
  codeabbey_reply({bytes.size() % 2 == 0 ? 200U : 500U, std::string(bytes)});
  codeabbey::Referee referee({});
  for (const std::string_view request : gridwit::words(bytes, ";")) {
    const codeabbey::Response response = referee.answer(request);
    require(response.status == 400 || to_text(read_reply(response)) == response.body,
            "the client reads what the referee writes");
  }
  redirect(take_line(bytes));
}

void compressed_reply(std::string_view bytes) {
  constexpr std::size_t max_size = 1000;
  for (const std::string_view coding : {"gzip", "deflate"}) {
    try {
      require(codeabbey::decompress(std::string(bytes), coding, max_size).size() <= max_size,
              "an inflated reply keeps to its limit");
    } catch (const codeabbey::ServerError& error) {
      require(is_plain(error.what()), "an error's message is plain text");
    }
  }
}

void codingame_turns(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  codingame::Judge judge(input);
  for (const char own_mark = read_players(judge); judge.await_turn();) {
    require(!read_turn(judge, own_mark).game.legal_moves().empty(), "a turn has a move to make");
  }
}

void othello_turns(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  codingame::Judge judge(input);
  for (const char own_mark = othello::read_greeting(judge); judge.await_turn();) {
    const othello::Position game = othello::read_turn(judge, own_mark);
    require((game.moves() & game.empty()).any(), "a turn has a disc to place");
  }
}

void ultimate_turns(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  codingame::Judge judge(input);
  for (ultimate::Game game; judge.await_turn(); game.play(game.moves()[0])) {
    game = ultimate::read_turn(judge, game);
    require(!game.moves().empty(), "a turn has a cell to mark");
  }
}

/// The first line opens the game; then replies and queries take turns.
void judge_lines(std::string_view bytes) {
  namespace crazy = gridwit::crazy;
  const std::string text = gridwit::read_text(bytes, bytes.size() + 1);
  std::string_view lines = text;
  const crazy::Opening opening = crazy::read_opening(take_line(lines));
  require(crazy::read_opening(write_opening(opening)) == opening, "an opening reads back");
  while (!lines.empty()) {
    const crazy::Reply reply = crazy::read_reply(take_line(lines));
    require(crazy::read_reply(write_reply(reply)) == reply, "a reply reads back");
    require(opening.size.contains(crazy::read_query(take_line(lines), opening.size)),
            "a query is on the board");
  }
}

}  // namespace fuzz
