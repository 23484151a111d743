#include "connect4/input.hpp"

#include <doctest/doctest.h>

#include "connect4/picture.hpp"
#include "support/programs.hpp"

namespace {

four::Entry entry_of(std::string_view line, gridwit::Size size = {7, 6}) {
  return four::read_entry(line, four::AnyGeometry(size), gridwit::connect4::FirstColumn::one)
      .value();
}

}  // namespace

TEST_CASE("words after a move string are ignored") {
  for (const char* line : {"1212", " 1212\t0", "1212,-3", "\"1212\";2", "1212 0 12 345", "1212# a",
                           "1212 2 1 0 -1 x 2 2"}) {
    CAPTURE(std::string(line));
    CHECK(entry_of(line).label == "1212");
    CHECK(to_state(entry_of(line).position) == "11 22 0 0 0 0 0");
  }
}

TEST_CASE("a state line is known by its shape, and reads back from our own output") {
  for (const char* line : {"11 22 0 0 0 0 0", "State: 11\t22  0 0 0 0 0", "11, 22, 0, 0, 0, 0, 0",
                           "11,22,0,0,0,0,0 2 100 12"}) {
    CAPTURE(std::string(line));
    CHECK(entry_of(line).label == "11,22,0,0,0,0,0");
    CHECK(entry_of(line).position == entry_of("1212").position);
  }
}

TEST_CASE("a faulty state is not mistaken for a move string") {
  CHECK_THROWS_WITH(entry_of("1 2 0 0 0 0 0 0 0"), "the state has 9 columns, not 7");
  CHECK_THROWS_WITH(entry_of("1 2 0 0 3 0 0"),
                    "column 4 of the state, '3', must be 0, or marks 1 and 2");
  CHECK_THROWS_WITH(entry_of("1 2 0 3", {4, 4}),
                    "column 3 of the state, '3', must be 0, or marks 1 and 2");
}

TEST_CASE("a picture marks the last move, or the line that ended the game") {
  using gridwit::connect4::Disc;
  CHECK(four::draw(entry_of("2232", {4, 4}).position, {.last_move = four::Column{1}}) ==
        "| .  .  .  . |\n"
        "| . (O) .  . |\n"
        "| .  O  .  . |\n"
        "| .  X  X  . |\n"
        "  1  2  3  4\n");
  CHECK(four::draw(entry_of("12233434144", {4, 4}).position, {.ours = Disc::opponent}) ==
        "| .  .  . (X)|\n"
        "| .  . (X) O |\n"
        "| X (X) X  O |\n"
        "|(X) O  O  O |\n"
        "  1  2  3  4\n");
}

TEST_CASE("a line that is more than its first word is refused, not answered for that word") {
  for (const char* line : {"4 4 5 3", "1,2,1,2,1,3"}) {
    CHECK_THROWS_WITH(entry_of(line), doctest::Contains("nothing between them"));
  }
  CHECK_THROWS_WITH(entry_of("111 22 2 0 0 0 0 -3"), doctest::Contains("join its columns"));
  CHECK(entry_of("4 1").label == "4");
  CHECK(entry_of("\"\f\" 4453").label == "4453");
}
