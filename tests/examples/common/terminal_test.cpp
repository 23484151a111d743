#include "common/terminal.hpp"

#include <doctest/doctest.h>

#include <ostream>

TEST_CASE("control characters are shown, not obeyed") {
  CHECK(cli::printable("a\x1b[2J\r\nb") == "a\\x1b[2J\\x0d\nb");
}

TEST_CASE("a colour is the nearest in the palette's cube") {
  CHECK(cli::rgb(0, 0, 0) == cli::Colour::black);
  CHECK(cli::rgb(255, 255, 255) == cli::Colour::white);
  CHECK(cli::rgb(250, 10, 10) == cli::Colour::red);
  CHECK(cli::rgb(0, 135, 255) == cli::Colour::blue);
}
