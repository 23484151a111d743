// Plays a field by logic alone, with none of the library's solver: it lists the layouts of one
// clue, of two, or of whole components, and opens the cells that are safe in all of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/logic.hpp>
#include <map>
#include <set>
#include <vector>

namespace reference {

class Logician {
  using Cell = gridwit::Cell;
  using Logic = gridwit::mines::Logic;
  using Tile = gridwit::mines::Tile;

 public:
  Logician(const gridwit::mines::Field& field, Cell first)
      : field_(field), view_(field.size(), field.mines()) {
    learn(first, false);
  }

  /// Whether `logic` opens every safe cell.
  bool clears(Logic logic) {
    while (!is_over() && (by_single_clues() || (logic >= Logic::pairs && by_pairs()) ||
                          (logic == Logic::full && by_everything()))) {
    }
    return !hit_ && is_over();
  }

 private:
  struct Clue {
    std::vector<Cell> cells;
    int mines;
  };

  /// For each number of mines that some clues' cells can hold, what each cell can then be.
  using Options = std::map<int, std::set<std::pair<Cell, bool>>>;

  [[nodiscard]] bool is_over() const {
    return hit_ || std::ranges::count_if(view_, gridwit::mines::is_open) + field_.mines() ==
                       field_.size().area();
  }

  /// This is the only look at the field.
  bool learn(Cell cell, bool mine) {
    if (view_[cell] != Tile::hidden) {
      return false;
    }
    view_[cell] = mine ? Tile::flag : field_.tile(cell);
    hit_ = hit_ || view_[cell] == Tile::mine;
    return true;
  }

  [[nodiscard]] std::vector<Clue> clues() const {
    std::vector<Clue> found;
    for (const Cell cell : gridwit::mines::Cells(view_.size())) {
      if (is_open(view_[cell])) {
        Clue clue{{}, number_on(view_[cell])};
        for (const Cell next : gridwit::mines::Neighbours(view_.size(), cell)) {
          clue.mines -= view_[next] == Tile::flag ? 1 : 0;
          if (view_[next] == Tile::hidden) clue.cells.push_back(next);
        }
        if (!clue.cells.empty()) found.push_back(clue);
      }
    }
    return found;
  }

  static bool overlap(const Clue& one, const Clue& other) {
    return std::ranges::find_first_of(one.cells, other.cells) != one.cells.end();
  }

  /// Fills in the cells of each clue in turn, by backtracking.
  static void list(const std::vector<Clue>& clues, std::size_t index, std::map<Cell, bool>& layout,
                   Options& options) {
    if (index == clues.size()) {
      const auto mines = std::ranges::count_if(layout, [](auto entry) { return entry.second; });
      options[static_cast<int>(mines)].insert(layout.begin(), layout.end());
      return;
    }
    int lacking = clues[index].mines;
    for (const Cell cell : clues[index].cells) {
      if (!layout.contains(cell)) {
        for (const bool mine : {false, true}) {
          layout[cell] = mine;
          list(clues, index, layout, options);
        }
        layout.erase(cell);
        return;
      }
      lacking -= layout[cell] ? 1 : 0;
    }
    if (lacking == 0) list(clues, index + 1, layout, options);
  }

  static Options options_of(const std::vector<Clue>& clues) {
    std::map<Cell, bool> layout;
    Options options;
    list(clues, 0, layout, options);
    return options;
  }

  bool learn_from(const Options& options) {
    std::set<std::pair<Cell, bool>> possible;
    for (const auto& [mines, values] : options) possible.insert(values.begin(), values.end());
    bool learnt = false;
    for (const auto& [cell, mine] : possible) {
      learnt |= !possible.contains({cell, !mine}) && learn(cell, mine);
    }
    return learnt;
  }

  bool by_single_clues() {
    bool learnt = false;
    for (const auto& [cells, mines] : clues()) {
      for (const Cell cell : cells) {
        learnt |= (mines == 0 || mines == std::ssize(cells)) && learn(cell, mines > 0);
      }
    }
    return learnt;
  }

  bool by_pairs() {
    const std::vector<Clue> all = clues();
    bool learnt = false;
    for (std::size_t one = 0; one < all.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        learnt |= overlap(all[one], all[other]) && learn_from(options_of({all[one], all[other]}));
      }
    }
    return learnt;
  }

  /// The options of each component, and last those of the cells that touch no clue.
  [[nodiscard]] std::vector<Options> parts() const {
    std::vector<Options> parts;
    std::set<Cell> frontier;
    for (std::vector<Clue> rest = clues(); !rest.empty();) {
      std::vector<Clue> component{rest.back()};
      rest.pop_back();
      for (std::size_t next = 0; next < component.size(); ++next) {
        frontier.insert(component[next].cells.begin(), component[next].cells.end());
        const auto linked = std::stable_partition(rest.begin(), rest.end(), [&](const Clue& clue) {
          return !overlap(clue, component[next]);
        });
        component.insert(component.end(), linked, rest.end());
        rest.erase(linked, rest.end());
      }
      parts.push_back(options_of(component));
    }
    std::vector<Cell> interior;
    for (const Cell cell : gridwit::mines::Cells(view_.size())) {
      if (view_[cell] == Tile::hidden && !frontier.contains(cell)) interior.push_back(cell);
    }
    Options& free = parts.emplace_back();
    for (int mines = 0; mines <= std::ssize(interior); ++mines) {
      auto& values = free[mines];
      // One cell stands for all. The next round takes the next.
      if (mines > 0) values.emplace(interior[0], true);
      if (mines < std::ssize(interior)) values.emplace(interior[0], false);
    }
    return parts;
  }

  bool by_everything() {
    const std::vector<Options> all = parts();
    const int left = field_.mines() - static_cast<int>(std::ranges::count(view_, Tile::flag));
    bool learnt = false;
    for (const Options& part : all) {
      std::set<int> elsewhere{0};
      for (const Options& other : all) {
        if (&other == &part) continue;
        std::set<int> sums;
        for (const int sum : elsewhere) {
          for (const auto& [mines, values] : other) sums.insert(sum + mines);
        }
        elsewhere = sums;
      }
      Options allowed = part;
      std::erase_if(allowed,
                    [&](const auto& entry) { return !elsewhere.contains(left - entry.first); });
      learnt |= learn_from(allowed);
    }
    return learnt;
  }

  gridwit::mines::Field field_;
  gridwit::mines::View view_;
  bool hit_ = false;
};

}  // namespace reference
