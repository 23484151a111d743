// A program built with -fno-exceptions, in which any error that is raised aborts. It gives every
// `try_` reader good text, bad text and good text that has been damaged at random.
#include <cstdio>
#include <gridwit/core/random.hpp>
#include <gridwit/lcg.hpp>
#include <initializer_list>
#include <string>
#include <string_view>

#if GRIDWIT_EXCEPTIONS
#error "This test is to be built without exceptions."
#endif

namespace {

namespace lcg = gridwit::lcg;

int failures = 0;

void check(bool holds, std::string_view what) {
  if (holds) return;
  std::printf("It does not hold that %s.\n", std::string(what).c_str());
  ++failures;
}

template <class T>
void check_error(const gridwit::Expected<T>& result, const std::string& message) {
  check(!result && result.error().what() == message, "the error is \"" + message + '"');
}

void each_reader_returns_its_error() {
  check_error(lcg::try_parse_modulus("0"), "the modulus must not be zero");
  check_error(lcg::try_parse_modulus("2^3-8"), "the D of 2^K-D must be from 0 to 7, not '8'");
  check_error(lcg::try_parse_generator("1,x,3"), "the increment must be a whole number, not 'x'");
  check_error(lcg::try_parse_seed("-x"), "a negative seed must be a whole number, not '-x'");
  check_error(lcg::try_parse_seed_range("9..3"), "the seed range 9..3 ends before it starts");
  check_error(lcg::try_parse_draw("top:65"), "the B of top:B must be from 1 to 64, not '65'");
  check_error(lcg::try_parse_values("2|0.5x", lcg::real),
              "'2' is outside the range of real, 0 to 1");
  check_error(lcg::try_parse_values("0.5x", lcg::real), "a real is written like 0.731, not '0.5x'");

  lcg::Problem problem(lcg::msvc);
  check_error(lcg::try_read_observations(problem, "1 2\n3 6 4", lcg::mod(6)),
              "line 2: value 4: 6 is outside the range of mod:6, 0 to 5");
  check_error(problem.try_saw(lcg::java_long, 0), "only java has the draw long");
  check(problem.draw_count() == 3, "just the words before an error are added");

  lcg::Stream stream(lcg::msvc, 1);
  check_error(stream.try_next(lcg::top(33)),
              "msvc has no draw top:33: the number must be from 1 to 32");
  check(stream.try_next().value() == 41, "a stream does not move at an error");

  lcg::Candidates candidates(lcg::msvc, {1, 100});
  check_error(candidates.try_saw(lcg::mod(6), lcg::between(4, 2)),
              "the range 4..2 ends before it starts");
  check(candidates.try_saw(lcg::raw, 41).value() == 1, "candidates narrow after an error");
}

void presets_are_ruled_out_without_exceptions() {
  const auto identify = [](std::string_view text) {
    return lcg::try_identify(
        [text](lcg::Problem& problem) { return try_read_observations(problem, text, lcg::raw); });
  };
  const auto identity = identify("-1170105035 234785527 -1360544799");
  check(identity && identity->matches.size() == 1 &&
            identity->matches[0].generator.name == "java" &&
            identity->matches[0].found.solutions.at(0).seed == lcg::Seed{42},
        "three negative and positive values are Java's, from the seed 42");
  check_error(identify("1 two"), "value 2: a value must be a whole number, not 'two'");
}

/// One of `texts`, in which a few characters may have been replaced, added or cut.
std::string damaged(std::initializer_list<std::string_view> texts, gridwit::Random& random) {
  constexpr std::string_view letters("0000112345689-+.,|!?=:^ex \n\xFF\0", 29);
  std::string text(texts.begin()[random.below(texts.size())]);
  while (random.below(3) == 0) {
    text.replace(random.below(text.size() + 1), random.below(3U), random.below(3U),
                 letters[random.below(letters.size())]);
  }
  return text;
}

/// Does what a program would with four lines of input. Returns whether all of them were good.
bool survives_input(gridwit::Random& random) {
  const auto generator = lcg::try_parse_generator(
      damaged({"java", "minstd", "drand48", "msvc", "5,1,2^8-1", "3,0,1", "0x1F,7,2^64"}, random));
  const auto draw =
      lcg::try_parse_draw(damaged({"raw", "real", "long", "mod:10", "int:10", "top:4"}, random));
  const auto seeds = lcg::try_parse_seed_range(damaged({"10..99", "7"}, random));
  const auto seed = lcg::try_parse_seed(damaged({"-42", "18446744073709551615"}, random));
  const std::string text = damaged(
      {"1 2..5 !3|4 ? skip:9", "0.731 .5e-1 0..0.25", "int:2147483647=1 long=-1 top:1=true"},
      random);
  if (!generator || !draw || !seeds || !seed) return false;

  const auto values = lcg::try_parse_values(text.substr(0, text.find(' ')), *draw);
  const bool narrowed = values && lcg::Candidates(*generator, {0, 9}).try_saw(*draw, *values);
  const bool drew = lcg::Stream::seeded(*generator, *seed).try_next(*draw).has_value();
  lcg::Problem problem(*generator);
  const bool read = try_read_observations(problem, text, *draw).has_value();
  const lcg::Found found =
      solve(problem.seeded_from(*seeds), {.max_solutions = 4, .limits = {.work = 100}});
  for (const lcg::Solution& solution : found.solutions) {
    check(problem.fits(solution.state), "a state that is found fits");
  }
  return narrowed && drew && read;
}

}  // namespace

int main() {
  each_reader_returns_its_error();
  presets_are_ruled_out_without_exceptions();
  constexpr int rounds = 20'000;
  gridwit::Random random(1);
  int good = 0;
  for (int round = 0; round < rounds; ++round) good += survives_input(random) ? 1 : 0;
  check(good > rounds / 100 && good < rounds / 2, "the damaged inputs are a mix of good and bad");
  return failures == 0 ? 0 : 1;
}
