// crazy-minesweeper-judge: referees one game of Baekjoon 23617 over pipes.
#include <iostream>
#include <random>

#include "common/program.hpp"
#include "common/terminal.hpp"
#include "crazy-minesweeper-judge/picture.hpp"
#include "crazy-minesweeper-judge/referee.hpp"
#include "crazy-minesweeper/contest.hpp"

namespace {

using namespace gridwit;

template <class Integer>
Integer at_random(Integer low, Integer high) {
  std::random_device device;
  return std::uniform_int_distribution<Integer>(low, high)(device);
}

cli::Exit judge(const cli::Arguments& arguments) {
  if (arguments.operands().empty()) {
    throw cli::UsageError("give the player's command after --");
  }
  const int mines = arguments.integer("--mines", 0, crazy::board.area() - 1)
                        .value_or(at_random(crazy::min_mines, crazy::max_mines));
  const lcg::Seed seed = arguments.integer<lcg::Seed>("--seed", 1, lcg::minstd.modulus().max())
                             .value_or(at_random(crazy::seeds.first(), crazy::seeds.last()));
  const Seconds time = arguments.seconds("--time").value_or(Seconds(10));

  (void)cli::interrupt_token();  // So that Ctrl-C ends the player too.
  const crazy::Record record =
      crazy::referee(crazy::fields_with(mines).field(seed), arguments.operands(), time);

  if (arguments.has("--show")) {
    std::cerr << draw(record, cli::Painter(cli::Stream::err)) << '\n';
  }
  const std::size_t queries = record.queries.size();
  const int hit = record.game.mines_hit();
  std::cout << name_of(record.verdict) << ": " << queries
            << (queries == 1 ? " query, " : " queries, ") << hit
            << (hit == 1 ? " mine hit" : " mines hit") << " (--mines " << mines << " --seed "
            << seed << ")\n";
  if (!record.fault.empty()) {
    cli::report(record.fault);
  }
  return record.verdict == crazy::Verdict::win ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "crazy-minesweeper-judge",
       .operands = "-- COMMAND...",
       .summary = "Referees one game of Crazy minesweeper (Baekjoon 23617) against COMMAND.",
       .options = {{"--mines", "K", "how many mines (at random from 100 to 200)"},
                   {"--seed", "S", "the seed that lays them (at random from 100 to 10000)"},
                   {"--time", "T", "seconds that the whole game may last (10)"},
                   {"--show", "", "draw the game"}},
       .example = "crazy-minesweeper-judge --mines 137 --seed 5253 --show -- ./crazy-minesweeper",
       .run = judge});
}
