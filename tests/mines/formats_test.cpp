#include <doctest/doctest.h>

#include <sstream>

#include "positions.hpp"
#include "support/containing.hpp"

using namespace gridwit::mines;
using namespace std::string_literals;
using positions::error_of;
using test::Containing;

TEST_CASE("a position reads the same however it was saved") {
  const std::string clean = "3x2x2\n1HF\nH2X\n";
  CHECK(write_view(read_view(clean)) == clean);
  for (const std::string& text :
       {"3X2X2\r\n1.f\r\n?2*"s, "\xEF\xBB\xBF\n 3 x 2 x 2 \n\n1 h F\n\tH 2 x\n\n"s,
        "\xFF\xFE"
        "3\0x\0"
        "2\0x\0"
        "2\0\n\0"
        "1\0H\0F\0\n\0H\0"
        "2\0X\0"s}) {
    CHECK(write_view(read_view(text)) == clean);
  }
}

TEST_CASE("the first line is a header or a row, whichever fits the rest") {
  CHECK_FALSE(read_view("1H\nHH").mines());
  CHECK(read_view("1x2x1\n11211\n00000").size() == Size{5, 3});
  CHECK(read_view("3x2\nHHH\nHHH") == View({3, 2}));
  CHECK(read_view("1X1").size() == Size{3, 1});
  const View like_a_header = read_view("3x3\n3X2\nHHH\nHHH");
  CHECK(read_view(write_view(like_a_header)) == like_a_header);
  CHECK(read_view("5x2x1\nHHHHH\nHHHHH").mines() == 1);
}

TEST_CASE("each fault in a position has its own message") {
  const auto error = [](const std::string& text) {
    std::string thrown = error_of([&] { return read_view(text); });
    const auto returned = try_read_view(text);
    CHECK((!returned && returned.error().what() == thrown));
    return thrown;
  };
  CHECK(error(" \n") == "the position is empty");
  CHECK(error("HHH\n\nHH\n") == "line 3: this row has 2 cells, but the board is 3 wide");
  CHECK(error("HH\nH 9") == Containing{"line 2, character 3: unknown character '9'"});
  CHECK(error("2x3x1\nHH\nHH") == Containing{"is 3 high, but the number of rows is 2"});
  CHECK(error("2x2x5\nHH\nHH") == "line 1: 5 mines cannot fit on a board of 2x2");
  CHECK(error("2x2x-1\nHH\nHH") == Containing{"the number of mines must be from 0"});
  CHECK(error("100000x100000x5\nHH") == Containing{"the width must be from 1 to 1000"});
  CHECK(error(std::string(1001, 'H')) == Containing{"from 1 to 1000"});
  std::string tall;
  for (int row = 0; row < 2000; ++row) {
    tall += "H\n";
  }
  CHECK(error(tall) == Containing{"line 1002: a position has at most 1000 rows"});
}

TEST_CASE("an .mbf file is the size, the count high byte first, then columns and rows") {
  const std::string bytes = "\x03\x02\x00\x02\x02\x00\x00\x01"s;
  const Field field = read_mbf(bytes);
  CHECK(field.size() == Size{3, 2});
  CHECK(field.has_mine({0, 2}));
  CHECK(field.has_mine({1, 0}));
  CHECK(write_mbf(field) == bytes);

  const Field large = random_field({{255, 200}, 9000, 1});
  CHECK(read_mbf(write_mbf(large)) == large);
}

TEST_CASE("each fault in an .mbf file has its own message") {
  const auto error = [](const std::string& bytes) {
    std::string thrown = error_of([&] { return read_mbf(bytes); });
    std::istringstream stream(bytes);
    const auto returned = try_read_mbf(stream);
    CHECK((!returned && returned.error().what() == thrown));
    return thrown;
  };
  CHECK(error("\x03\x02"s) == Containing{"too short"});
  CHECK(error("\x03\x02\x00\x02\x02\x00\x00"s) == Containing{"2 mines take 8 bytes, not 7"});
  CHECK(error("\x03\x02\x00\x00\x01"s) == Containing{"too long"});
  CHECK(error("\x03\x02\x00\x07"s) == Containing{"this is not an .mbf field: its first 4 bytes"});
  CHECK(error("\x01\x01\x00\x02\x00\x00\x00\x00"s) == Containing{"no room for 2 mines"});
  CHECK(error("\x00\x02\x00\x00"s) == Containing{"this one is 0x2"});
  CHECK(error("\x03\x02\x00\x01\x03\x00"s) == Containing{"row 0, column 3 is off the 3x2 board"});
  CHECK(error("\x03\x02\x00\x02\x01\x01\x01\x01"s) == Containing{"two mines at row 1, column 1"});
  CHECK(error_of([] { return write_mbf(Field({256, 1})); }) == Containing{"at most 255x255"});
}

TEST_CASE("other programs' positions read as ours do") {
  const View ours = read_view("4x3\n1HHH\nH2HH\nHHHH");
  for (const char* text :
       {"1###\n#2##\n####", "[[1, 10, 10, 10],\n [10, 2, 10, 10],\n [10, 10, 10, 12]]\n",
        "[[1,10,10,10],[10,2,10,10],[10,10,10,10]]", "1 10 10 10\r\n10 2 10 10\r\n10 10 10 10",
        "1,10,10,10\n\n10,2,10,10\n10,10,10,10\n",
        "[\n[1,10,\n10,10],\n[10,2,10,10],[10,10,10,10]\n]",
        "4x3\n1mhh\nh2hm\nhhmh\nGame created by Minesweeper Coach vsn 1.0\nSeed = 1\n"}) {
    CAPTURE(text);
    const Reading reading = read_position(text);
    CHECK(reading.view == ours);
    CHECK(reading.doubts.empty());
  }
  CHECK(write_view(read_view("2x2x1\n1M\nhh\nGame created")) == "2x2x1\n1F\nHH\n");
  CHECK(read_view("5x1x1\n1mhhh\nGame created") == read_view("5x1x1\n1HHHH"));
  CHECK(write_view(read_position("[[1, 11], [10, 10]]").view) == "1F\nHH\n");
  CHECK(write_view(read_position("10\n11", Format::matrix).view) == "H\nF\n");
  CHECK(write_view(read_position("4x2x1\n.1*x\n.1X?", Format::minesweepr).view) ==
        "4x2x1\n01XH\n01HH\n");
  CHECK(error_of([] { return read_position("[[1, 10],\n[9, 10]]"); }) ==
        Containing{"line 2: a cell of a matrix is 0 to 8"});
  CHECK(error_of([] { return read_position("[[1, 10], [10]]"); }) == Containing{"this row has 1"});
  CHECK(error_of([] { return read_view("2x1x1\n1H\nH9"); }) == Containing{"number of rows is 2"});
}

TEST_CASE("a text that could be read in two ways comes with a doubt") {
  using Doubts = std::vector<Doubt>;
  CHECK(read_position("..1x\n..2x").doubts == Doubts{Doubt::dots_may_be_zeros});
  CHECK(read_position("1x??\n11??").doubts == Doubts{Doubt::dots_may_be_zeros});
  CHECK(read_position("0 1 12\n0 1 12").view == read_view("01H\n01H"));
  CHECK(try_read_position("[\n[1,10,10],\n\n\n[10,10]\n]").error().what() ==
        "line 5: this row has 2 cells, but the board is 3 wide"s);
  CHECK(read_position("..1?\n..1?").doubts == Doubts{Doubt::dots_may_be_zeros});
  CHECK(read_position("..1?\n..1?", Format::mine).doubts.empty());
  CHECK(read_position("4x2x1\n..1.\n..1.").doubts.empty());
  CHECK(read_position("01X.\n011.").doubts.empty());

  const Reading row = read_position("3X2\nXXH\nHHH");
  CHECK(row.view.size() == Size{3, 3});
  CHECK(row.doubts == Doubts{Doubt::row_may_be_header});
  CHECK(read_view("3X2\nHHH\nXHH").size() == Size{3, 3});
  CHECK(read_position("3x2\nxxh\nhhh").doubts == Doubts{Doubt::header_may_be_row});
  CHECK(read_position("3x2\nHHH\nHHH").doubts.empty());
  const View stored = read_view("3x2\n1XH\nHHH");
  CHECK(read_view(write_view(stored)) == stored);
}

TEST_CASE("JSMinesweeper gets a header, and flags for known mines") {
  CHECK(write_view_for_jsminesweeper(read_view("3x1x2\nX2F")) == "3x1x2\nF2F\n");
  CHECK(error_of([] { return write_view_for_jsminesweeper(read_view("1H")); }) ==
        Containing{"needs the number of mines"});
}

TEST_CASE("a field reads the same as text and as .mbf") {
  const std::string clean = "4x2x2\n*...\n..*.\n";
  const Field field = read_field(clean);
  CHECK(field.has_mine({1, 2}));
  CHECK(write_field(field) == clean);
  for (const std::string& bytes : {write_mbf(field), "*...\r\n..*."s, "x211\n12X1\n"s,
                                   "\xEF\xBB\xBF 4 X 2\n\n* . . .\n. . * .\n"s}) {
    CHECK(read_field(bytes) == field);
  }
  CHECK(read_field("\xFF\xFE*\0.\0"s).mines() == 1);
}

TEST_CASE("what is not a field is refused as such") {
  const auto error = [](const std::string& bytes) {
    return error_of([&] { return read_field(bytes); });
  };
  for (const std::string& bytes : {"4x4:0,0,u0021\n"s, "2x2x1\n1H\nHH"s, "0 1\n1 0"s, ""s,
                                   "*rmv\0\1\0\0\x7F\3"s, "\x03\x02\x00\x02\x02"s}) {
    CHECK(error(bytes) == Containing{"this is not a field, which is an .mbf file or rows"});
  }
  CHECK(error("2x1x2\n*.") == "the first line gives 2 mines, but the rows have 1");
  CHECK(error("2x1x1\n*.\n\n2x1x1\n.*") == "line 4: another field starts here; give one at a time");
  CHECK(error("*.\n.") == Containing{"line 2: this row has 1"});
}
