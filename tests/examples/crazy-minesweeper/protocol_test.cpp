#include "crazy-minesweeper/protocol.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "crazy-minesweeper/conversation.hpp"

using namespace gridwit;
using namespace gridwit::crazy;

TEST_CASE("every line reads back as it was written") {
  for (const char* line : {"Empty 0", "Empty 8", "Boom", "Lose", "Win"}) {
    CHECK(write_reply(read_reply(line)) == line);
  }
  CHECK(write_opening(read_opening("16 30 137")) == "16 30 137");
  CHECK(write_query(read_query("15 29", {30, 16})) == "15 29");
}

TEST_CASE("rows come before columns") {
  CHECK(read_opening("16 30 137") == Opening{{.width = 30, .height = 16}, 137});
  CHECK(read_query("2 7", {30, 16}) == Cell{.row = 2, .column = 7});
}

TEST_CASE("case and spare white space do not matter") {
  CHECK(read_reply(" EMPTY\t3 \r") == Reply{.tile = mines::clue(3)});
  CHECK(read_reply("boom") == Reply{.tile = mines::Tile::mine});
  CHECK(read_reply("wIn ").status == mines::Status::won);
}

TEST_CASE("anything else is refused") {
  for (const char* line :
       {"", "Empty", "Empty 9", "Empty -1", "Empty 1 2", "Boom 1", "Bang", "3"}) {
    CHECK_THROWS_AS((void)read_reply(line), InputError);
  }
  for (const char* line : {"16 30", "16 30 1 1", "0 30 1", "16 30 480", "16 30 -1", "1001 1 0"}) {
    CHECK_THROWS_AS((void)read_opening(line), InputError);
  }
  for (const char* line : {"1", "1 2 3", "16 0", "0 30", "-1 0", "a b"}) {
    CHECK_THROWS_AS((void)read_query(line, {30, 16}), InputError);
  }
}

TEST_CASE("a conversation skips blank lines, and names the line of a fault") {
  std::istringstream input(
      "\xEF\xBB\xBF"
      "2 3 1\r\n\r\nEmpty 1\r\nHuh\r\n");
  std::ostringstream output;
  Conversation judge(input, output);
  CHECK(judge.next_game() == Opening{{3, 2}, 1});
  CHECK(judge.ask({1, 2}).tile == mines::clue(1));
  CHECK_THROWS_WITH((void)judge.ask({0, 0}),
                    "line 4: the reply must be 'Empty N', 'Boom', 'Lose' or 'Win', not 'Huh'");
  CHECK_THROWS_WITH((void)judge.ask({0, 1}),
                    "the input ended with no reply to the query for row 0, column 1");
  CHECK(output.str() == "1 2\n0 0\n0 1\n");
  CHECK(!judge.next_game());
}
