// A program built with -fno-exceptions, in which any error that is raised aborts. It survives
// damaged files and impossible positions through the `try_` calls. It fails if one of those gives
// the wrong verdict.
#include <cstdio>
#include <gridwit/mines/field_file.hpp>
#include <gridwit/mines/player.hpp>
#include <gridwit/mines/position_file.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <string>
#include <string_view>

#include "reference/minesweeper.hpp"

static_assert(!GRIDWIT_EXCEPTIONS, "build this program with -fno-exceptions");

namespace {

using namespace gridwit::mines;
using namespace std::string_view_literals;

int failures = 0;

void check(bool holds, const char* what, std::string_view input = {}) {
  if (!holds) {
    std::printf("failed: %s %s\n", what, gridwit::quote(input).c_str());
    ++failures;
  }
}

/// `text` with up to three bytes changed, added or removed.
std::string damaged(std::string text, std::string_view letters, gridwit::Random& random) {
  for (int edits = 1 + random.below(3); edits > 0; --edits) {
    const std::size_t at = random.below(text.size());
    const std::size_t removed = random.below(2U);
    text.replace(at, removed, random.below(2U), letters[random.below(letters.size())]);
  }
  return text;
}

void try_damaged_positions(gridwit::Random& random) {
  int unreadable = 0;
  int impossible = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const std::string text =
        damaged("4x3x3\n1HHH\nH2HF\nHHH1\n", "00112389xHF-\n\xFF\xFE\0"sv, random);
    const auto view = try_read_view(text);
    unreadable += view ? 0 : 1;
    if (view && view->size().area() <= 12) {
      const bool possible = view->mines() && !reference::fields_that_fit(*view).empty();
      const auto odds = try_probabilities(*view);
      check(odds.has_value() == possible, "the verdict of try_probabilities on", text);
      // A cell that a clue shows to be safe is chosen with no count, so even if no field fits.
      const bool has_move = try_choose(*view).has_value();
      check(!odds || has_move != odds->won(), "the verdict of try_choose on", text);
      impossible += possible ? 0 : 1;
    }
  }
  check(unreadable > 1000 && impossible > 50, "the damage makes both kinds of bad position");
}

void try_damaged_fields(gridwit::Random& random) {
  const std::string sound = write_mbf(random_field({{3, 2}, 3, 1}));
  for (int trial = 0; trial < 5000; ++trial) {
    const std::string bytes = damaged(sound, "\0\1\2\3\7\xFF"sv, random);
    const auto field = try_read_mbf(bytes);
    check(!field || write_mbf(*field).size() == bytes.size(), "the length of", bytes);
  }
}

}  // namespace

int main() {
  gridwit::Random random(1);
  try_damaged_positions(random);
  try_damaged_fields(random);
  for (const std::string& text :
       {std::string(1001, 'H'), std::string(70'000, 'H'), std::string()}) {
    check(!try_read_view(text), "a size out of range is refused:", text);
  }
  const auto odds = try_probabilities(read_view("3x2x1\nHHH\n4HH"));
  check(!odds && odds.error().cause() == "the clues contradict each other at row 1, column 0",
        "a contradiction names its cell");
  return failures == 0 ? 0 : 1;
}
