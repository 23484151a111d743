#include <doctest/doctest.h>

#include <csignal>
#include <gridwit/core/text.hpp>

#include "support/programs.hpp"

using test::Containing;

namespace {

/// Runs the program on the words of `line`.
cli::Ending lcg(std::string_view line, std::string_view input = {}) {
  std::vector<std::string> command{"lcg"};
  for (const std::string_view word : gridwit::words(line)) {
    command.emplace_back(word);
  }
  return test::run(command, input);
}

const std::string java_values = "30 63 48 84 70 25 5 18 19 93";
const std::string java_answer = "state=25214903879 seed=42 next=82,2,76\n";

}  // namespace

TEST_CASE("list names each preset on a line") {
  const cli::Ending listed = lcg("list");
  CHECK(gridwit::words(listed.out, "\n").size() == 13);
  CHECK(listed.out == Containing{"java      a=25214903917"});
}

TEST_CASE("generate prints a value a line") {
  CHECK(lcg("generate --generator java --seed 42 --draw int:100 --count 3").out == "30\n63\n48\n");
  CHECK(lcg("generate --generator java --seed 42 --count 1").out == "-1170105035\n");
  CHECK(lcg("generate --generator 48271,0,2^31-1 --state 1 --skip 9999 --count 1").out ==
        "399268537\n");
}

TEST_CASE("recover prints the state, the seed and what comes next") {
  const cli::Ending found = lcg("recover --generator java --draw int:100 " + java_values);
  CHECK(found.out == java_answer);
  CHECK(found.err == "lcg: 1 state fits (complete; method: lifting)\n");
  CHECK(found.code == 0);
  CHECK(lcg("recover --generator JAVA --draw int:100",
            "\xEF\xBB\xBF"
            "30, 63,48\r\n\r\n84\t70 ? 5 10..19 !4 93")
            .out == Containing{java_answer});
  CHECK(lcg("recover --generator msvc --predict 0 41 18467 6334").out ==
        "state=1 seed=1\nstate=2147483649 seed=2147483649\n");
}

TEST_CASE("what generate prints, recover takes") {
  for (const std::string draw : {"raw", "real", "long", "top:12", "mod:4000"}) {
    const std::string options = " --generator java --draw " + draw;
    const std::string values = lcg("generate --seed 99 --count 8" + options).out;
    CHECK(lcg("recover --predict 0" + options, values).out == "state=25214903822 seed=99\n");
  }
}

TEST_CASE("a state that no seed leaves has no seed") {
  const std::string values = lcg("generate --generator drand48 --state 5 --count 3").out;
  CHECK(lcg("recover --generator drand48 --predict 0", values).out == "state=5\n");
}

TEST_CASE("none, too many and out of time each have their exit code and words") {
  const cli::Ending none = lcg("recover --generator glibc0 --draw mod:2 0 0");
  CHECK((none.code == 1 && none.out.empty()));
  CHECK(none.err == Containing{"no state fits"});

  const cli::Ending many = lcg("recover --generator java --draw int:16 --max 2 1 2 3");
  CHECK((many.code == 3 && gridwit::words(many.out, "\n").size() == 2));
  CHECK(many.err == Containing{"about 6.9e+10 states fit; about 10 more values would settle it"});

  const std::string bits = lcg("generate --generator mmix --seed 1 --draw top:1 --count 70").out;
  const cli::Ending late = lcg("recover --generator mmix --draw top:1 --time 0.01", bits);
  CHECK(late.code == 3);
  CHECK(late.err == Containing{"stopped early"});
}

TEST_CASE("the parts of a seed range add up to the whole") {
  const std::string search = "recover --generator minstd --draw mod:480 --seeds 100..99999 7";
  std::string parts;
  for (const char* part : {" --part 1/3", " --part 2/3", " --part 3/3"}) {
    parts += lcg(search + part).out;
  }
  CHECK(parts.size() > 1000);
  CHECK(parts == lcg(search).out);
}

TEST_CASE("identify names presets, or else works out the constants") {
  CHECK(lcg("identify 41 18467 6334 26500 19169").out == "msvc\n");
  CHECK(lcg("identify --draw int:100 82 2 76 92 76 32 56 70 43 9 0 63 26 13").out == "java\n");
  const std::string values = lcg("generate --generator 1234567,891,1000000007 --seed 5").out;
  CHECK(lcg("identify", values).out == "a=1234567 c=891 m=1000000007\n");
  CHECK(lcg("identify 5").err == Containing{"randu: 1 state fits, perhaps by chance"});
  CHECK(lcg("identify 31 41 59 26 53 58 97 93").code == 1);
}

TEST_CASE("identify names the draw, predicts, and doubts a few numbers") {
  const std::string values = java_values + " 82 2 76 92";
  CHECK(lcg("identify --predict 2 " + values).out.starts_with("java draw=int:100 next=76,32\n"));
  const cli::Ending few = lcg("identify 30 75 69 16");
  CHECK((few.code == 1 && few.out.empty()));
  CHECK(few.err == Containing{"chance"});
}

TEST_CASE("values that never change speak for no generator") {
  const cli::Ending zeros = lcg("identify 0 0 0 0 0 0");
  CHECK(zeros.out == "minstd0\nminstd\nrandu\n");
  CHECK(zeros.err == Containing{"randu: 1 state fits, perhaps by chance"});
}

TEST_CASE("a prediction after a gap of unknown length is called a guess") {
  const std::string recover = "recover --generator java --draw int:100 " + java_values;
  CHECK(lcg(recover + " skip:0..3").err == Containing{"next assumes the fewest steps"});
  CHECK(lcg(recover + " skip:0..3 2 76").err == "lcg: 1 state fits (complete; method: lifting)\n");
}

TEST_CASE("constants are reduced by their modulus, whatever their size or sign") {
  const std::string options = " --seed 1 --draw real --count 2";
  CHECK(lcg("generate --generator 2^70+5,-1,16" + options).out == "0.25\n0.1875\n");
  CHECK(lcg("distance --generator 5,-1,16 1 3").out == "2\n");
}

TEST_CASE("a wide generator refuses what only a narrow one takes") {
  CHECK(lcg("recover --generator 5,1,2^80 1 skip:0..2 5").err ==
        Containing{"value 2: past 64 bits, values are exact and gaps have a known length"});
  CHECK(lcg("recover --generator 5,1,2^80 --threads 0 1 6").code == 2);
  CHECK(lcg("when --generator 5,1,2^64+13 --seed 1 6").err ==
        Containing{"for generate and recover alone"});
}

TEST_CASE("values are read with comments, quotes and Java's suffix") {
  CHECK(lcg("recover --generator java --draw int:100",
            "# rolls\r\n\"30\", 63L, 48 // so far\r\n84 70 25 5 18 19 93")
            .out == java_answer);
  CHECK(lcg("recover --generator java 3124862261 234785527").out == Containing{"seed=42 "});
}

TEST_CASE("when counts the steps to some values, and generate steps back") {
  CHECK(lcg("when --generator java --seed 42 --draw int:100 84 70 25").out ==
        Containing{"advances=3 "});
  CHECK(lcg("generate --generator minstd --state 399268537 --skip -10000 --count 1").out ==
        "48271\n");
}

TEST_CASE("a wide generator's state comes from its top bits") {
  const std::string options =
      " --generator 0x2360ED051FC65DA44385DF649FCCF645,1,2^128 --draw top:32";
  const std::string values = lcg("generate --seed 2^100+7 --count 8" + options).out;
  CHECK(lcg("recover" + options, values).out ==
        Containing{"state=1267650600228229401496703205383 "});
}

TEST_CASE("distance counts steps") {
  CHECK(lcg("distance --generator minstd 1 399268537").out == "10000\n");
  CHECK(lcg("distance --generator minstd 1 0").code == 1);
}

TEST_CASE("freecell finds a deal's number from its first cards") {
  CHECK(lcg("freecell JD 2D 9H JC 5D 7H 7C 5H").out == "1\n");
  CHECK(lcg("freecell", "7d ad 5c 3s\n5s 8c 2d ah\n").out == "617\n");
  CHECK(lcg("freecell JD JD").err == Containing{"'JD' is no card, or was dealt already"});
}

TEST_CASE("bad input is named, and exits with 2") {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"recover --generator java --draw int:6 1 6", "value 2: 6 is outside the range of int:6"},
      {"recover --generator mmix 18446744073709551616", "must be from 0 to 18446744073709551615"},
      {"recover --generator 5,1,0 3", "the modulus must not be zero"},
      {"recover --generator twister 3", "choose from minstd0, minstd, msvc"},
      {"recover --generator glibc 3", "glibc's default rand() is no LCG"},
      {"recover --generator msvc --draw top:40 3", "msvc has no draw top:40"},
      {"recover --generator msvc --seeds 9..1 3", "ends before it starts"},
      {"recover --generator msvc --seeds 1..9 --part 4/3 3", "must be from 1 to 3"},
      {"recover --generator msvc --part 1/3 3", "--seeds"},
      {"recover --generator msvc", "no values were given"},
      {"recover 1 2 3", "--generator"},
      {"generate --generator msvc", "give either --seed or --state"},
      {"identify --draw mod:6 7", "7 is outside the range"},
      {"distance --generator msvc 1", "give two states"}};
  for (const auto& [line, cause] : cases) {
    const cli::Ending ending = lcg(line);
    CHECK((ending.code == 2 && ending.out.empty()));
    CHECK(ending.err == Containing{cause});
  }
}

TEST_CASE("Ctrl-C ends generate on a whole line") {
  cli::Process process({test::program_path("lcg"), "generate", "--generator", "mmix", "--seed", "1",
                        "--count", "99999999999"},
                       {.capture_errors = true});
  REQUIRE(process.read_line().has_value());
  process.send_signal(SIGINT);
  const cli::Ending ending = process.finish();
  CHECK(ending.code == 3);
  CHECK(ending.out.ends_with('\n'));
}

TEST_CASE("Ctrl-C ends distance with exit code 3") {
  cli::Process process({test::program_path("lcg"), "distance", "--generator", "java"},
                       {.capture_errors = true});
  REQUIRE(process.write(std::string(1 << 20, '\n')));  // More than a pipe holds, so it has started.
  process.send_signal(SIGINT);
  const cli::Ending ending = process.finish();
  CHECK((ending.code == 3 && ending.signal == 0));
}

TEST_CASE("Ctrl-C ends a long list of states on a whole line") {
  cli::Process process({test::program_path("lcg"), "recover", "--generator", "minstd", "--seeds",
                        "1..100000", "--predict", "10000", "?"},
                       {.capture_errors = true});
  REQUIRE(process.read_line().has_value());
  process.send_signal(SIGINT);
  int lines = 1;
  while (const auto line = process.read_line()) {
    REQUIRE(std::ranges::count(*line, ',') == 9999);
    ++lines;
  }
  CHECK(lines < 100'000);
  CHECK(process.finish().code == 3);
}

TEST_CASE("a full disk is named, also when a message comes between the write and the exit") {
  const cli::Ending ending =
      cli::run_process({"sh", "-c", "exec \"$0\" recover --generator minstd 48271 > /dev/full",
                        test::program_path("lcg")});
  CHECK(ending.code == 2);
  CHECK(ending.err == Containing{"No space left on device"});
}
