// The files that minesweeper players trade.
#include <cmath>
#include <gridwit/mines/field_text.hpp>
#include <gridwit/mines/position_formats.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <numeric>

#include "fuzz/fuzz.hpp"

namespace fuzz {

namespace mines = gridwit::mines;

/// It goes on to the solver, which is what finds clues that contradict each other.
void mine_file(std::string_view bytes) {
  const mines::View view = mines::read_position(bytes).view;
  require(mines::read_view(write_view(view)) == view, "a position reads back");
  const mines::Odds odds = probabilities(view, {.limits = {.work = 100'000}});
  const double expected = std::accumulate(odds.chances.begin(), odds.chances.end(), 0.0);
  require(!odds.exact || std::abs(expected - *view.mines()) < 1e-6, "the chances add up");
}

void mbf_file(std::string_view bytes) {
  const mines::Field field = mines::read_field(bytes);
  require(mines::read_field(write_field(field)) == field, "a field reads back as text");
  require(mines::read_mbf(write_mbf(field)) == field, "a field reads back as .mbf");
}

}  // namespace fuzz
