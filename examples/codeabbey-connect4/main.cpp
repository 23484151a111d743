// codeabbey-connect4: plays one game of CodeAbbey's connect four, and prints the victory token.
#include <iostream>

#include "codeabbey-connect4/game.hpp"
#include "codeabbey-connect4/http_client.hpp"
#include "common/program.hpp"
#include "connect4/picture.hpp"
#include "connect4/searches.hpp"

namespace codeabbey {
namespace {

/// The first line of stdin that is not blank, as the site's input data gives it.
Token token_from_stdin() {
  if (cli::is_terminal(cli::Stream::in)) std::cerr << "Token: ";
  gridwit::LineReader reader(std::cin, 4 * Token::max_length);
  const auto line = reader.next_nonblank();
  if (!line) throw cli::UsageError("there is no token: pass --token, or give it on stdin");
  // More text that came with it is the rest of a token that was wrapped.
  std::string rest(static_cast<std::size_t>(std::cin.rdbuf()->in_avail()), ' ');
  std::cin.read(rest.data(), std::ssize(rest));
  std::erase(rest, '\0');  // The other half of each UTF-16 character.
  return Token(*line + '\n' + rest);
}

void show(const Position& position, std::optional<Column> last, bool our_turn) {
  using four::connect4::Disc;
  if (last) std::cerr << (our_turn ? "They play " : "We play ") << last->index << ".\n";
  if (!our_turn && !position.is_over()) return;
  std::cerr << four::draw(four::to_any(position),
                          {.ours = our_turn ? Disc::mover : Disc::opponent,
                           .last_move = last,
                           .first_column = four::connect4::FirstColumn::zero,
                           .paint = cli::Painter(cli::Stream::err)})
            << '\n';
}

cli::Exit announce(const Outcome& outcome, const Token& token) {
  if (outcome.verdict == Verdict::won) {
    try {
      std::cout << outcome.text << std::endl;
    } catch (const std::exception&) {
      cli::report("the game is won, and its victory token is " + outcome.text);
      throw;
    }
    return cli::Exit::done;
  }
  cli::report((outcome.verdict == Verdict::drawn ? "the game is drawn" : "the game is lost") +
              (outcome.text.empty()
                   ? ""
                   : "; the server says " + token.quote_without_secret(outcome.text)));
  return cli::Exit::no;
}

cli::Exit run(const cli::Arguments& arguments) {
  arguments.require({"--url"});
  const std::stop_token stop = cli::interrupt_token();
  HttpClient client(*arguments.parse("--url", parse_url),
                    arguments.seconds("--timeout").value_or(Seconds{10}), stop);
  const Seconds move_time = arguments.seconds("--move-time").value_or(Seconds{4});
  const int threads = arguments.threads();
  const Token token =
      arguments.has("--token") ? Token(*arguments.text("--token")) : token_from_stdin();

  client.on_new_host([&](const Url& url) {
    cli::report("a redirect takes the token to another host, " +
                token.quote_without_secret(url.authority()));
  });

  // Made before the game starts, as the server's clock runs from its first reply.
  gridwit::connect4::AnyEngine engine({.threads = threads}, four::AnyGeometry(Position{}.size()));
  Seat seat{.send = [&](const Request& request) { return client.send(request); },
            .choose =
                [&](const Position& position, Seconds time) {
                  return engine.search(four::to_any(position), {.time = time, .stop = stop}).column;
                }};
  if (arguments.has("--show") || cli::is_terminal(cli::Stream::err)) {
    seat.watch = [our_turn = false](const Position& position, std::optional<Column> last) mutable {
      our_turn = !our_turn;
      show(position, last, our_turn);
    };
  }
  try {
    return announce(play_game(token, move_time, seat), token);
  } catch (const ServerError& error) {
    throw ServerError(describe(error, token));
  }
}

}  // namespace
}  // namespace codeabbey

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "codeabbey-connect4",
       .summary = "Plays one game of CodeAbbey's connect four, and prints the victory token.\n"
                  "The exit code is 1 if the game is lost or drawn, and 2 for any other ending.",
       .options = {{"--url", "URL",
                    "The game server (http only); see CodeAbbey's wiki page on\n"
                    "interactive problems"},
                   {"--token", "TOKEN", "The problem's input data; read from stdin if left out"},
                   {"--move-time", "T",
                    "Seconds to think (4); less if the network needs more of the 5"},
                   {"--threads", "N", "Threads to search with (1)"},
                   {"--timeout", "T", "Seconds to wait for each reply (10)"},
                   {"--show", "", "Draw the game on stderr, even if that is not a terminal"}},
       .example = "codeabbey-connect4 --url http://127.0.0.1:8080/ < token.txt",
       .run = codeabbey::run});
}
