// Trains the connect-four network by self-play, and writes it as a header.
#include <filesystem>
#include <iostream>
#include <sstream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "connect4_trainer/header.hpp"
#include "connect4_trainer/run.hpp"

namespace {

trainer::Plan plan_from(const cli::Arguments& arguments) {
  trainer::Plan plan;
  plan.size = arguments.parse("--size", gridwit::parse_size).value_or(plan.size);
  plan.rounds = arguments.integer("--rounds", 1, 1'000'000).value_or(plan.rounds);
  plan.positions = arguments.integer("--positions", 1, 1'000'000).value_or(plan.positions);
  plan.style.depth = arguments.integer("--depth", 1, 30).value_or(plan.style.depth);
  plan.style.solve_from = arguments.integer("--solve-from", 0, 42).value_or(plan.style.solve_from);
  plan.style.lambda = arguments.real("--lambda", 0, 1).value_or(plan.style.lambda);
  plan.window = arguments.integer("--window", 1, 1000).value_or(plan.window);
  plan.rate = arguments.real("--rate", 0, 10).value_or(plan.rate);
  plan.seed = arguments.integer<std::uint64_t>("--seed").value_or(plan.seed);
  plan.network = arguments.has("--large") ? trainer::NetworkSize::large : plan.network;
  return plan;
}

cli::Exit train(const cli::Arguments& arguments) {
  constexpr int rounds_between_saves = 50;
  const std::string& output = arguments.only_operand();
  const trainer::Plan plan = plan_from(arguments);
  const auto checkpoint = arguments.text("--checkpoint");

  trainer::Run run(plan);
  if (checkpoint && std::filesystem::exists(*checkpoint)) {
    cli::InputFile file(*checkpoint);
    run.resume((std::ostringstream() << file.rdbuf()).view());
  } else if (const auto start = arguments.text("--start")) {
    run.start_from(trainer::read_header(*start));
  }
  const auto save = [&] {
    if (checkpoint) {
      cli::write_file(*checkpoint, run.checkpoint());
    }
    cli::write_file(output, to_text(trainer::Header{plan.size, run.letters(), plan.network}));
  };

  const int last_round =
      run.round() + arguments.integer("--pause-after", 1, 1'000'000).value_or(plan.rounds);
  const std::stop_token stop = cli::interrupt_token();
  while (!run.finished() && run.round() < last_round && !stop.stop_requested()) {
    const double error = run.advance();
    if (run.round() % rounds_between_saves == 0) {
      std::cerr << "round " << run.round() << ": mean squared error " << error << '\n';
      save();
    }
  }
  save();
  return run.finished() ? cli::Exit::done : cli::Exit::stopped;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "connect4_trainer",
       .operands = "HEADER",
       .summary = "Trains the connect-four network by self-play, and writes it to HEADER.",
       .options = {{"--size", "WxH", "the board (9x8)"},
                   {"--large", "", "train a network of 128 units, not 64"},
                   {"--rounds", "N", "rounds of playing and learning (400)"},
                   {"--positions", "N", "positions played a round (25000)"},
                   {"--depth", "N", "plies searched a move (2)"},
                   {"--lambda", "L", "how much of a label comes from later play (0.8)"},
                   {"--window", "N", "learn from the positions of the last N rounds (40)"},
                   {"--solve-from", "N", "let the solver label endings of up to N empty cells (0)"},
                   {"--rate", "R", "the first round's learning rate (0.2)"},
                   {"--seed", "S", "the seed of all chance (1)"},
                   {"--start", "HEADER", "start from these weights, for this size or a larger"},
                   {"--checkpoint", "FILE", "save the run here, and resume it if FILE exists"},
                   {"--pause-after", "N", "stop after N more rounds, as at Ctrl-C"}},
       .example = "connect4_trainer --size 8x8 --checkpoint 8x8.run 8x8.hpp",
       .run = train});
}
