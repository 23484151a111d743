// Why a cell is certain: as data, and as a sentence for a player.
#pragma once

#include <cstddef>
#include <gridwit/mines/view.hpp>
#include <string>
#include <vector>

namespace gridwit::mines {

struct Reason {
  Cell cell{};
  /// Whether the cell is a mine. If not, it is safe.
  bool mine = false;
  /// Open cells whose numbers prove it, row by row. With any one of them left out, the rest do not.
  std::vector<Cell> clues{};
  /// Whether the proof needs the total of mines too. It does only if all the clues together fail.
  bool total = false;

  friend bool operator==(const Reason&, const Reason&) = default;
};

namespace detail {

/// "1 mine", "2 mines".
[[nodiscard]] inline std::string counted(int count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// A clue as a player reads it.
struct ClueReading {
  Cell cell;
  /// "the 2 at row 1, column 3"
  std::string name;
  int hidden = 0;
  int marked = 0;
  int lacking = 0;

  ClueReading(const View& view, Cell clue) : cell(clue) {
    if (!view.size().contains(clue) || !is_open(view[clue])) {
      gridwit::detail::refuse("the reason is for another position: there is no clue at ", clue);
    }
    name = "the " + std::to_string(number_on(view[clue])) + " at " + to_string(clue);
    for (const Cell next : Neighbours(view.size(), clue)) {
      hidden += view[next] == Tile::hidden ? 1 : 0;
      marked += view[next] == Tile::flag || view[next] == Tile::mine ? 1 : 0;
    }
    lacking = number_on(view[clue]) - marked;
  }

  [[nodiscard]] bool touches(Cell other) const {
    const auto is_near = [](int step) { return step >= -1 && step <= 1; };
    return is_near(cell.row - other.row) && is_near(cell.column - other.column);
  }

  /// "needs 2 more mines"
  [[nodiscard]] std::string needs() const {
    return "needs " + counted(lacking, marked > 0 ? "more mine" : "mine");
  }
};

[[nodiscard]] inline std::string one_clue_story(const ClueReading& clue, bool mine) {
  if (mine) {
    return clue.name + ' ' + clue.needs() + " and has just " +
           counted(clue.hidden, "hidden neighbour");
  }
  return clue.name + (clue.marked == 0 ? " touches no mine" : " already has all its mines");
}

/// `beside` touches the cell in question, and `beyond` does not.
[[nodiscard]] inline std::string two_clue_story(const View& view, const ClueReading& beside,
                                                const ClueReading& beyond, bool mine) {
  int shared = 0;
  for (const Cell next : Neighbours(view.size(), beside.cell)) {
    shared += view[next] == Tile::hidden && beyond.touches(next) ? 1 : 0;
  }
  if (mine) {
    return beside.name + ' ' + beside.needs() + ", but " + beyond.name + " allows only " +
           std::to_string(beyond.lacking) + " on the cells that they share, which leaves " +
           counted(beside.lacking - beyond.lacking, "mine") + " for " +
           counted(beside.hidden - shared, "other cell");
  }
  return beyond.name + " must have " + counted(beside.lacking, "mine") +
         " on the cells that it shares with " + beside.name + ", which needs no more than that";
}

/// What could not hold if the cell were otherwise.
[[nodiscard]] inline std::string contradiction_story(const Reason& reason, const View& view) {
  constexpr std::size_t most_named = 4;
  const std::string total = counted(view.mines().value_or(0), "mine");
  if (reason.clues.empty()) {
    return "the board could not have exactly " + total;
  }
  std::string story;
  for (const Cell& clue : reason.clues) {
    story += &clue == &reason.clues.front() ? "" : &clue == &reason.clues.back() ? ", and " : ", ";
    story += ClueReading(view, clue).name;
  }
  if (reason.clues.size() > most_named) {
    story = "the " + std::to_string(reason.clues.size()) + " marked clues";
  }
  story += reason.clues.size() == 1   ? " could not be met"
           : reason.clues.size() == 2 ? " could not both be met"
                                      : " could not all be met";
  return reason.total ? story + " with exactly " + total + " on the board" : story;
}

}  // namespace detail

/// One English sentence that gives a reason for `view`. Past four clues it speaks of "the marked
/// clues", which the caller is to draw. Throws an `InputError` if a clue is not open in `view`.
[[nodiscard]] inline std::string describe(const Reason& reason, const View& view) {
  const std::string place = "the cell at " + to_string(reason.cell);
  const std::string so = ", so " + place + (reason.mine ? " is a mine." : " is safe.");
  std::string sentence;
  if (reason.total || reason.clues.empty() || reason.clues.size() > 2) {
    sentence = place + (reason.mine ? " is a mine, or else " : " is safe, or else ") +
               detail::contradiction_story(reason, view) + '.';
  } else if (const detail::ClueReading first(view, reason.clues[0]); reason.clues.size() == 1) {
    sentence = one_clue_story(first, reason.mine) + so;
  } else {
    const detail::ClueReading second(view, reason.clues[1]);
    sentence = (first.touches(reason.cell) ? two_clue_story(view, first, second, reason.mine)
                                           : two_clue_story(view, second, first, reason.mine)) +
               so;
  }
  sentence[0] = 'T';  // Each begins with "the".
  return sentence;
}

}  // namespace gridwit::mines
