#include <doctest/doctest.h>

#include <sstream>

#include "bitboard/boards.hpp"

namespace {

using namespace gridwit;
using namespace std::string_view_literals;

constexpr Bitboard<3, 2> hook{{0, 0}, {0, 1}, {1, 2}};

std::string error_in(std::string_view picture) {
  const auto board = try_parse_bitboard<3, 2>(picture);
  return board ? "no error" : board.error().what();
}

TEST_CASE("A board prints as a picture, with row 0 first") {
  std::ostringstream output;
  output << hook;
  CHECK(output.str() == "XX.\n..X\n");
  CHECK(to_string(hook, {.set = "@", .clear = " "}) == "@@ \n  @\n");
}

TEST_CASE_TEMPLATE("A picture reads back as its board", Board, Bitboard<1, 5>, Bitboard<30, 16>) {
  constexpr Size size = Board::size;
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const auto board = test::random_board<Board>(random);
    for (const PictureMarks marks : {PictureMarks{}, {"#", " "}, {"p", "P"}}) {
      CHECK(parse_bitboard<size.width, size.height>(to_string(board, marks), marks) == board);
    }
  }
}

TEST_CASE("A picture reads the same however it was typed or saved") {
  for (const std::string_view picture :
       {"XX.\n..X"sv, "xx.\r\n..x\r\n"sv, "\xEF\xBB\xBF##-\r__*"sv, "\n  1 1 0 \n\n\t0 0 1\n \n"sv,
        "1,1,0\n0;0;1\n"sv, "|X|X|.|\n|.|.|X|"sv, "XX...X"sv, "\xFF\xFEX\0X\0.\0\n\0.\0.\0X\0"sv}) {
    CHECK(parse_bitboard<3, 2>(picture) == hook);
  }
}

TEST_CASE("Marks pick one side out of a picture of two") {
  CHECK(parse_bitboard<3, 2>("oO.\nXxO", {.set = "O", .clear = ".X"}) == hook);
}

TEST_CASE("A faulty picture gets an error that names the cause and the place") {
  CHECK(error_in("XX.\n.O.") ==
        "line 2, character 2: a cell must be one of 'X#*1' or '.-_0', not 'O'");
  CHECK(error_in("XX.\n\n.X") == "line 3: a picture of 3x2 has 3 cells in a row, not 2");
  CHECK(error_in("XX.\n..X\n...") == "line 3: a picture of 3x2 has only 2 rows");
  CHECK(error_in("XX.\nXX...X") == "line 2: a picture of 3x2 has only 2 rows");
  CHECK(error_in("XX.") == "a picture of 3x2 has 2 rows, not 1");
  CHECK(error_in("") == "a picture of 3x2 has 2 rows, not 0");
  CHECK(error_in(std::string(70'000, ' ')) == "line 1: longer than the limit of 65584 characters");
  CHECK_THROWS_AS((void)(parse_bitboard<3, 2>("?")), InputError);
}

}  // namespace
