// Minesweeper by brute force: list every field, and try every way to play.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/view.hpp>
#include <map>
#include <vector>

namespace reference {

/// Every field that fits a view with at most 20 or so hidden cells.
inline std::vector<gridwit::mines::Field> fields_that_fit(const gridwit::mines::View& view) {
  using namespace gridwit::mines;
  Field known(view.size());
  std::vector<Cell> hidden;
  for (const Cell cell : Cells(view.size())) {
    if (view[cell] == Tile::hidden) {
      hidden.push_back(cell);
    } else if (!is_open(view[cell])) {
      known.add_mine(cell);
    }
  }
  std::vector<Field> fields;
  for (std::uint32_t subset = 0; subset >> hidden.size() == 0; ++subset) {
    if (view.mines() && known.mines() + std::popcount(subset) != *view.mines()) {
      continue;
    }
    Field field = known;
    for (std::size_t index = 0; index < hidden.size(); ++index) {
      if ((subset >> index & 1U) != 0) {
        field.add_mine(hidden[index]);
      }
    }
    bool fits = true;
    for (const Cell cell : Cells(view.size())) {
      fits = fits && (!is_open(view[cell]) || view[cell] == field.tile(cell));
    }
    if (fits) {
      fields.push_back(field);
    }
  }
  return fields;
}

/// The most of some equally likely fields that any way of playing wins.
class PerfectPlay {
 public:
  explicit PerfectPlay(std::vector<gridwit::mines::Field> fields) : fields_(std::move(fields)) {
    for (std::size_t index = 0; index < fields_.size(); ++index) {
      all_.push_back(index);
    }
  }

  int wins(int lives) { return wins(all_, lives); }
  int wins_after(gridwit::Cell cell, int lives) { return wins_after(cell, all_, lives); }

 private:
  using Subset = std::vector<std::size_t>;

  [[nodiscard]] std::map<gridwit::mines::Tile, Subset> split(gridwit::Cell cell,
                                                             const Subset& subset) const {
    std::map<gridwit::mines::Tile, Subset> parts;
    for (const std::size_t index : subset) {
      parts[fields_[index].tile(cell)].push_back(index);
    }
    return parts;
  }

  int wins_after(gridwit::Cell cell, const Subset& subset, int lives) {
    int total = 0;
    for (const auto& [tile, part] : split(cell, subset)) {
      total += wins(part, is_open(tile) ? lives : lives - 1);
    }
    return total;
  }

  int wins(const Subset& subset, int lives) {
    if (lives < 0 || subset.size() == 1) {
      return lives < 0 ? 0 : 1;
    }
    int& best = known_[{subset, lives}];
    if (best == 0) {
      for (const gridwit::Cell cell : gridwit::mines::Cells(fields_[0].size())) {
        if (split(cell, subset).size() > 1) {
          best = std::max(best, wins_after(cell, subset, lives));
        }
      }
    }
    return best;
  }

  std::vector<gridwit::mines::Field> fields_;
  Subset all_;
  std::map<std::pair<Subset, int>, int> known_;
};

/// A view of `field` with a random `share` of its safe cells open.
inline gridwit::mines::View scattered_view(const gridwit::mines::Field& field, double share,
                                           gridwit::Random& random) {
  gridwit::mines::View view(field.size(), field.mines());
  for (const gridwit::Cell cell : gridwit::mines::Cells(field.size())) {
    if (!field.has_mine(cell) && random.unit() < share) {
      view[cell] = field.tile(cell);
    }
  }
  return view;
}

}  // namespace reference
