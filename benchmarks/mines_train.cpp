// Trains the minesweeper player's value network by self-play, and writes it as a header.
#include <array>
#include <iostream>
#include <vector>

#include "common/files.hpp"
#include "common/program.hpp"
#include "mines_trainer/learner.hpp"
#include "mines_trainer/weights_file.hpp"

namespace {

using namespace mines_trainer;

struct Lesson {
  gridwit::Size size;
  int mines;
  mines::FirstCell rule;
};

constexpr Lesson expert{{30, 16}, 99, mines::FirstCell::safe};
constexpr Lesson modern_expert{{30, 16}, 99, mines::FirstCell::zero};
constexpr Lesson intermediate{{16, 16}, 40, mines::FirstCell::safe};
constexpr Lesson beginner{{9, 9}, 10, mines::FirstCell::safe};
constexpr std::array lessons{expert, expert,        expert,       modern_expert, expert,
                             expert, modern_expert, intermediate, intermediate,  beginner};

/// Each round's examples are labelled afresh this many times, as the network improves.
constexpr std::size_t fits_per_round = 3;

cli::Exit train(const cli::Arguments& arguments) {
  const std::string& path = arguments.only_operand();
  const int rounds = arguments.integer("--rounds", 1).value_or(10);
  const std::size_t games = arguments.integer<std::size_t>("--games", 1).value_or(20'000);
  const std::size_t keep = arguments.integer<std::size_t>("--keep", 1).value_or(3'000'000);
  const double rate = arguments.real("--rate", 0, 1).value_or(0.002);
  const double passes = arguments.real("--passes", 0, 1000).value_or(1);
  // `simulate` takes its fields from small stream numbers, so this one shares none with it.
  Random random(arguments.integer<std::uint64_t>("--seed").value_or(1), ~std::uint64_t{0});
  Network network = random_network(random);
  if (const auto start = arguments.text("--from")) {
    cli::InputFile file(*start);
    network = read_weights(file);
  }

  std::vector<Example> examples;
  Learner learner;
  for (int round = 1; round <= rounds; ++round) {
    SelfPlay self_play(network, examples);
    for (std::size_t game = 0; game < games; ++game) {
      const Lesson& lesson = lessons[game * lessons.size() / games];
      self_play.play({lesson.size, lesson.mines, random()}, lesson.rule);
    }
    if (examples.size() > keep) {
      examples.erase(examples.begin(), examples.end() - static_cast<std::ptrdiff_t>(keep));
    }
    double error = 0;
    for (std::size_t fit = 0; fit < fits_per_round && !examples.empty(); ++fit) {
      relabel(examples, network);
      error = learner.fit(network, examples, passes, rate, random);
    }
    cli::write_file(path, write_weights(network));
    std::cout << "round " << round << ": " << examples.size() << " examples, mean squared error "
              << error << std::endl;
  }
  return cli::Exit::done;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "mines_train",
       .operands = "OUT",
       .summary = "Trains the minesweeper value network, and writes OUT after every round.",
       .options = {{"--from", "FILE", "weights to start from (random ones)"},
                   {"--rounds", "N", "rounds of play and fitting (10)"},
                   {"--games", "N", "games a round (20000)"},
                   {"--keep", "N", "the most examples to keep, at 500 bytes each (3000000)"},
                   {"--passes", "P", "passes over the examples in each fit (1)"},
                   {"--rate", "R", "the learning rate at the start of each fit (0.002)"},
                   {"--seed", "S", "chooses the games (1)"}},
       .example = "mines_train --rounds 10 include/gridwit/mines/detail/guess/weights.hpp",
       .run = train});
}
