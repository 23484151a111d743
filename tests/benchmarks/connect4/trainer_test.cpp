#include <doctest/doctest.h>

#include <filesystem>

#include "../../../benchmarks/connect4_trainer/header.hpp"
#include "programs.hpp"

namespace {

/// A short run on a small board.
cli::Ending train(const std::string& header, std::vector<std::string> words = {}) {
  words.insert(words.begin(), {"connect4_trainer", header, "--size", "6x5", "--rounds", "4",
                               "--positions", "500", "--window", "2", "--solve-from", "12"});
  return test::run_benchmark(words);
}

}  // namespace

TEST_CASE("a resumed run gives the weights of an unbroken one, and another seed does not") {
  if (!test::has_benchmark("connect4_trainer")) return;
  const test::ScratchFolder folder;
  CHECK(train(folder / "whole").code == 0);
  CHECK(train(folder / "parts", {"--checkpoint", folder / "run", "--pause-after", "1"}).code == 3);
  const std::string expected = trainer::read_header(folder / "whole").letters;
  CHECK(trainer::read_header(folder / "parts").letters != expected);
  CHECK(train(folder / "parts", {"--checkpoint", folder / "run"}).code == 0);
  CHECK(trainer::read_header(folder / "parts").letters == expected);
  CHECK(train(folder / "other", {"--seed", "2"}).code == 0);
  CHECK(trainer::read_header(folder / "other").letters != expected);

  CHECK(train(folder / "other", {"--checkpoint", folder / "run", "--seed", "2"}).err ==
        test::Containing{"another run"});
  std::filesystem::resize_file(folder / "run", 1000);
  CHECK(train(folder / "other", {"--checkpoint", folder / "run"}).err ==
        test::Containing{"damaged"});
}

TEST_CASE("a little training beats none") {
  if (!test::has_benchmark("connect4_trainer")) return;
  const test::ScratchFolder folder;
  for (const auto& [name, rate] : {std::pair{"trained", "0.3"}, {"untrained", "0"}}) {
    CHECK(test::run_benchmark({"connect4_trainer", folder / name, "--rate", rate, "--depth", "1",
                               "--rounds", rate == std::string("0") ? "1" : "8", "--positions",
                               "5000"})
              .code == 0);
  }
  const auto player = [&](const char* name) {
    return "learned,depth=2,table=1,no-solver,weights=" + folder / name;
  };
  CHECK(test::run_benchmark(
            {"connect4_arena", "match", player("trained"), player("untrained"), "--test", "100"})
            .out == test::Containing{"accepted"});
}

TEST_CASE("a large network starts with all that a standard one has learnt") {
  if (!test::has_benchmark("connect4_trainer")) return;
  const test::ScratchFolder folder;
  CHECK(train(folder / "standard").code == 0);
  CHECK(train(folder / "large", {"--large", "--start", folder / "standard", "--rate", "0"}).code ==
        0);
  const trainer::Header standard = trainer::read_header(folder / "standard");
  const trainer::Header large = trainer::read_header(folder / "large");
  CHECK(large.network == gridwit::connect4::NetworkSize::large);
  const auto letters_of = [](std::string letters) {
    std::erase(letters, '\n');
    return letters;
  };
  const std::string few = letters_of(standard.letters), many = letters_of(large.letters);
  CHECK(many.substr(128, 64) == few.substr(64, 64));
  CHECK(many.ends_with(few.substr(few.size() - 32)));
  CHECK(train(folder / "back", {"--start", folder / "large"}).err == test::Containing{"--large"});
}
