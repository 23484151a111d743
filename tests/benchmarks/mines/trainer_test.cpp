#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <sstream>

#include "../../../benchmarks/mines_trainer/learner.hpp"
#include "../../../benchmarks/mines_trainer/weights_file.hpp"
#include "../connect4/programs.hpp"

namespace {

using namespace mines_trainer;

Network read(const std::string& text) {
  std::istringstream input(text);
  return read_weights(input);
}

/// Compared as bits, so that the sign of a zero counts.
bool are_same(const Network& one, const Network& other) {
  using Bits = std::array<std::uint32_t, Parameters().size()>;
  return std::bit_cast<Bits>(one) == std::bit_cast<Bits>(other);
}

/// Positions of games that the shipped network plays and labels.
std::vector<Example> labelled_examples(std::uint64_t games) {
  std::vector<Example> examples;
  SelfPlay self_play(mines::detail::trained_network(), examples);
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    self_play.play({{16, 16}, 40 + static_cast<int>(seed % 16), seed}, mines::FirstCell::safe);
  }
  relabel(examples, mines::detail::trained_network());
  return examples;
}

double mean_squared_error(const Network& network, const std::vector<Example>& examples) {
  double sum = 0;
  for (const Example& example : examples) {
    sum += std::pow(network.win_chance(example.features) - example.label, 2);
  }
  return sum / static_cast<double>(examples.size());
}

}  // namespace

TEST_CASE("a weights header reads back to four places, in literals that MSVC takes") {
  Random random(1);
  Parameters parameters{};
  for (float& parameter : parameters) {
    const int size = random.below(1 << random.below(20));
    parameter = static_cast<float>(size) / 10'000 * (random.below(2) == 0 ? 1.0F : -1.0F);
  }
  const auto network = std::bit_cast<Network>(parameters);
  const std::string text = write_weights(network);
  CHECK(are_same(read(text), network));
  for (const std::string_view between_quotes : gridwit::words(text, "\"")) {
    CHECK(between_quotes.size() <= 16'380);
  }
  CHECK(encode(-0.2018F) == "Pr");
  CHECK(encode(0.50658F) == "uDX");
  CHECK_THROWS_AS(encode(std::nanf("")), gridwit::InputError);
}

TEST_CASE("the library's weights are as the trainer would write them") {
  const std::string text = write_weights(mines::detail::trained_network());
  for (const std::string piece : mines::detail::weight_pieces) {
    CHECK(text.find("R\"(" + piece + ")\"") != std::string::npos);
  }
}

TEST_CASE("a header of decimal numbers is read too, and a damaged one is refused") {
  const Network& network = mines::detail::trained_network();
  std::string decimal = "inline constexpr Network trained_network{\n{{\n";
  for (const float parameter : std::bit_cast<Parameters>(network)) {
    decimal += std::to_string(parameter) + "F,\n";
  }
  CHECK(are_same(read(decimal + "}},\n};\n"), network));
  CHECK_THROWS_AS(read(decimal + "0.5F}};"), gridwit::InputError);
  const std::string coded = write_weights(network);
  CHECK_THROWS_AS(read(coded.substr(0, 5000)), gridwit::InputError);
  CHECK_THROWS_AS(read(std::string(coded).replace(5000, 1, " ")), gridwit::InputError);
}

TEST_CASE("back-propagation gives the gradient that finite differences give") {
  Random random(2);
  const Network network = random_network(random);
  const Example example = labelled_examples(1).at(0);
  Network gradient{};
  add_gradient(network, example, gradient);
  const auto loss_with = [&](std::size_t index, float change) {
    auto parameters = std::bit_cast<Parameters>(network);
    parameters[index] += change;
    const double value = std::bit_cast<Network>(parameters).win_chance(example.features);
    return -example.label * std::log(value) - (1 - example.label) * std::log(1 - value);
  };
  const auto found = std::bit_cast<Parameters>(gradient);
  double error = 0;
  double size = 0;
  for (std::size_t index = 0; index < found.size(); index += 5) {
    const double expected = (loss_with(index, 1e-3F) - loss_with(index, -1e-3F)) / 2e-3;
    error += std::abs(found[index] - expected);
    size += std::abs(expected);
  }
  CHECK(error < 0.02 * size);
}

TEST_CASE("Adam finds the bottom of a lopsided bowl, within its limit and less its decay") {
  const auto bottom_with = [](const training::AdamOptions& options) {
    std::array<float, 2> at{};
    training::Adam adam(at.size(), options);
    for (int step = 2000; step > 0; --step) {
      const std::array gradient{1000 * (at[0] - 3), (at[1] + 2) / 1000};
      adam.step(at, gradient, 1e-5F * static_cast<float>(step));
    }
    return at;
  };
  CHECK(bottom_with({})[0] == doctest::Approx(3).epsilon(0.001));
  CHECK(bottom_with({})[1] == doctest::Approx(-2).epsilon(0.001));
  CHECK(bottom_with({.limit = 1}) == std::array<float, 2>{1, -1});
  CHECK(bottom_with({.weight_decay = 0.5F})[0] < 2.5F);
}

TEST_CASE("a short run of mines_train learns, repeats with its seed, and can be gone on from") {
  if (!test::has_benchmark("mines_train")) return;
  const test::ScratchFolder folder;
  const auto train = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"mines_train", folder / "weights.hpp", "--games", "60"});
    REQUIRE(test::run_benchmark(words).code == 0);
    return test::contents_of(folder / "weights.hpp");
  };
  const std::vector<Example> unseen = labelled_examples(60);
  const std::string untrained = train({"--rounds", "1", "--passes", "0"});
  const std::string trained = train({"--rounds", "3", "--passes", "6", "--rate", "0.004"});
  CHECK(mean_squared_error(read(trained), unseen) <
        mean_squared_error(read(untrained), unseen) / 3);

  const std::string brief = train({"--rounds", "1"});
  CHECK(train({"--rounds", "1"}) == brief);
  CHECK(train({"--rounds", "1", "--seed", "2"}) != brief);
  cli::write_file(folder / "start.hpp", trained);
  CHECK(train({"--rounds", "1", "--passes", "0", "--from", folder / "start.hpp"}) == trained);
}
