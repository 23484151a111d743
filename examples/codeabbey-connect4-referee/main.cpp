// codeabbey-connect4-referee: a stand-in for CodeAbbey's game server, on this machine.
#include <iostream>
#include <memory>
#include <random>

#include "codeabbey-connect4-referee/http_server.hpp"
#include "codeabbey-connect4-referee/referee.hpp"
#include "common/program.hpp"
#include "connect4/any_position.hpp"
#include "connect4/searches.hpp"

namespace codeabbey {
namespace {

namespace connect4 = gridwit::connect4;

/// The plies that an opponent of this level looks ahead; none for the random one.
int depth_of(std::string_view level) {
  const std::string name = gridwit::lower_case(level);
  if (name == "random") return 0;
  if (name == "search") return 6;
  return gridwit::parse_integer(level, "a level other than random or search", 0, 20);
}

std::function<Column(const Position&)> opponent_of(int depth) {
  if (depth == 0) return {};
  const connect4::EngineOptions options{
      .table_mib = 8, .depth = depth, .techniques = connect4::Techniques::none()};
  const auto engine =
      std::make_shared<four::AnyEngine>(options, four::AnyGeometry(Position{}.size()));
  return [engine](const Position& position) {
    // Bounded by nodes, not time, so that a seed gives the same games on any machine.
    return engine->search(four::to_any(position), {.work = 2'000'000}).column;
  };
}

cli::Exit run(const cli::Arguments& arguments) {
  const auto seed = arguments.integer<std::uint64_t>("--seed");
  Referee referee({.seed = seed ? *seed : std::random_device{}(),
                   .move_time = arguments.seconds("--move-limit").value_or(move_limit),
                   .opponent = opponent_of(arguments.parse("--opponent", depth_of).value_or(0))});
  serve({.port = arguments.integer<std::uint16_t>("--port").value_or(0),
         .on_listening =
             [](int port) { std::cout << "http://127.0.0.1:" << port << '/' << std::endl; },
         .answer = [&](std::string_view request) { return referee.answer(request); }},
        cli::interrupt_token());
  return cli::Exit::done;
}

}  // namespace
}  // namespace codeabbey

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "codeabbey-connect4-referee",
       .summary = "Serves CodeAbbey's connect four on 127.0.0.1, until Ctrl-C.\n"
                  "The first line of its output is its URL. Any token starts a game.",
       .options = {{"--port", "P", "The port; 0 picks a free one (0)"},
                   {"--seed", "S", "Fixes the openings and the random opponent's moves"},
                   {"--opponent", "LEVEL",
                    "random, search (6 plies), or 1 to 20 plies to search (random)"},
                   {"--move-limit", "T", "Seconds that the client has for a move (5)"}},
       .example = "codeabbey-connect4-referee --port 8080 --opponent search",
       .run = codeabbey::run});
}
