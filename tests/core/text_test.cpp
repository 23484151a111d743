#include <doctest/doctest.h>

#include <cstdint>
#include <fstream>
#include <gridwit/core.hpp>
#include <sstream>
#include <string>

namespace {

using namespace gridwit;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit % 256);
    const auto high = static_cast<char>(unit / 256);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST_CASE("Text reads the same however it was saved") {
  for (const std::string& saved :
       {std::string("a b\n\nc\n"), std::string("a b\r\n\r\nc"), std::string("a b\r\rc\r"),
        std::string("\xEF\xBB\xBF") + "a\xC2\xA0" + "b\n\nc", utf16(u"\uFEFFa b\r\n\r\nc", false),
        utf16(u"\uFEFFa\u00A0b\r\n\r\nc\r\n", true), utf16(u"a b\n\nc", false),
        utf16(u"a b\n\nc", true)}) {
    CAPTURE(quote(saved));
    CHECK(read_text(saved, 100) == "a b\n\nc\n");
  }
  CHECK(read_text(utf16(u"\n\u00E9\u20AC", false), 100) == "\n\xC3\xA9\xE2\x82\xAC\n");
  CHECK(read_text("", 100).empty());
}

TEST_CASE("UTF-16 past U+FFFF becomes one character, and half of one is refused") {
  for (const bool big_endian : {false, true}) {
    CHECK(read_text(utf16(u"a\U0001F534\n", big_endian), 9) == "a\xF0\x9F\x94\xB4\n");
    for (const char16_t half : {u'\xD83D', u'\xDD34'}) {
      for (const char16_t* rest : {u"", u"\n", u"b"}) {
        const auto text =
            try_read_text(utf16(std::u16string{u'a', u'\n', half} + rest, big_endian), 9);
        REQUIRE_FALSE(text.has_value());
        CHECK(std::string(text.error().what()) ==
              "line 2: the UTF-16 text holds half of a character");
      }
    }
  }
}

TEST_CASE("A line reader takes nothing past the line that it returns") {
  std::istringstream input("one\ntwo\n");
  LineReader reader(input);
  CHECK(reader.next() == "one");
  CHECK(reader.line_number() == 1);
  CHECK(input.get() == 't');
}

TEST_CASE("Text past a limit, or cut within a character, is refused") {
  std::istringstream input("1234\n12345");
  LineReader reader(input, 4);
  CHECK(reader.next() == "1234");
  CHECK_THROWS_WITH_AS(std::ignore = reader.next(), "line 2: longer than the limit of 4 characters",
                       InputError);
  CHECK_THROWS_WITH(std::ignore = read_text(std::string(9, '\n'), 4),
                    "line 6: the text passes the limit of 4 characters");
  CHECK_THROWS_AS(std::ignore = read_text(utf16(u"ab", false) + "c", 9), InputError);
}

TEST_CASE("A file that would not open is not taken for an empty one") {
  std::ifstream missing("no such file");
  CHECK_THROWS_WITH(std::ignore = read_text(missing, 9), "line 1: the input cannot be read");
}

TEST_CASE("Whole numbers are read in full or refused by name") {
  CHECK(parse_integer<int>(" +12\t", "n") == 12);
  CHECK(parse_integer<int>("-12", "n") == -12);
  CHECK(parse_integer<std::uint64_t>("0XffFFffFFffFFffFF", "n") == UINT64_MAX);
  for (const char* bad : {"", "-", "+-1", "0x", "0x-1", "1.5", "1 2", "12a"}) {
    CHECK_THROWS_WITH(std::ignore = parse_integer<int>(bad, "n"),
                      ("n must be a whole number, not " + quote(bad)).c_str());
  }
  CHECK_THROWS_WITH(std::ignore = parse_integer("7", "n", 1, 6), "n must be from 1 to 6, not '7'");
  CHECK_THROWS_AS(std::ignore = parse_integer<unsigned>("-1", "n"), InputError);
  CHECK_THROWS_AS(std::ignore = parse_integer<std::uint64_t>("18446744073709551616", "n"),
                  InputError);
}

TEST_CASE("Reals are read in full or refused by name") {
  CHECK(parse_real(" +0.25\t", "x") == 0.25);
  CHECK(parse_real("-.5e1", "x") == -5);
  CHECK(parse_real("0.7308781907032909", "x") == 0.7308781907032909);
  for (const char* bad :
       {"", ".", "-", "1e", "1.2.3", "1,5", "0x10", "inf", "nan", "1e999", "1 2"}) {
    CHECK_THROWS_WITH(std::ignore = parse_real(bad, "x"),
                      ("x must be a number, not " + quote(bad)).c_str());
  }
}

TEST_CASE("A try_ reader returns the error that the plain one throws") {
  const Expected<Size> good = try_parse_size("7x6");
  REQUIRE(good.has_value());
  CHECK(*good == Size{7, 6});
  const Expected<Size> bad = try_parse_size("7x0");
  REQUIRE_FALSE(bad.has_value());
  CHECK(bad.error().cause() == "the height must be from 1 to 32767, not '0'");
  CHECK_THROWS_WITH_AS(std::ignore = bad.value(), bad.error().what(), InputError);
}

TEST_CASE("Sizes and words are taken apart") {
  CHECK(parse_size(" 30 X 16 ") == Size{30, 16});
  CHECK_THROWS_AS(std::ignore = parse_size("30"), InputError);
  CHECK_THROWS_AS(std::ignore = parse_size("0x5"), InputError);
  CHECK(words("\ta  b,c ", " \t,") == std::vector<std::string_view>{"a", "b", "c"});
  CHECK(trim(" \t ").empty());
}

TEST_CASE("An error names its place, and quotes outside text harmlessly") {
  const InputError error = InputError("bad", {0, 3}).on_line(2);
  CHECK(std::string(error.what()) == "line 2, character 3: bad");
  CHECK(error.cause() == "bad");
  CHECK(quote("\x1B[2Jabc", 5) == "'\\x1b[2Ja...'");
}

}  // namespace

TEST_CASE("Blank lines can be skipped, but not without end") {
  std::istringstream input(" \n\t\r\na\n" + std::string(LineReader::max_blank_lines + 1, '\n') +
                           "b");
  LineReader reader(input);
  CHECK(reader.next_nonblank() == "a");
  CHECK_THROWS_WITH((void)reader.next_nonblank(), doctest::Contains("too many blank lines"));
}
