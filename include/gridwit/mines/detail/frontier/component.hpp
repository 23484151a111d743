// A connected piece of the frontier: clues, and the unknown cells that tie them together.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/circuit.hpp>
#include <gridwit/mines/detail/frontier/scaled.hpp>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

/// Up to eight indices, kept in place.
class Few {
 public:
  void add(std::uint32_t item) noexcept { items_[size_++] = item; }
  [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
  [[nodiscard]] std::uint32_t front() const noexcept { return items_[0]; }
  [[nodiscard]] const std::uint32_t* begin() const noexcept { return items_.data(); }
  [[nodiscard]] const std::uint32_t* end() const noexcept { return items_.data() + size_; }

 private:
  std::array<std::uint32_t, 8> items_{};
  std::uint32_t size_ = 0;
};

struct Clue {
  /// The `need` of a clue whose number is not known: one count then serves every answer.
  static constexpr std::int8_t question = -1;

  Spot spot = 0;
  Around cells = 0;
  std::uint8_t cell_count = 0;
  std::int8_t need = 0;

  friend bool operator==(const Clue&, const Clue&) = default;
};

/// Cells that touch the same clues. Only the number of mines among them matters.
struct Group {
  Few cells;
  /// Indices into the component's clues.
  Few clues;
  /// The leaf for j mines is this plus j.
  NodeId first_leaf = 0;
  /// The chance that any one of the cells is a mine. It is 0 or 1 only if that is certain.
  double chance = 0;
  /// The chance that of any two of the cells just one is a mine.
  double split = 0;
};

/// The ways to lay `mines` mines on up to eight cells.
[[nodiscard]] constexpr std::uint32_t ways(std::uint32_t cells, std::uint32_t mines) noexcept {
  constexpr std::array<std::uint32_t, 9> factorial{1, 1, 2, 6, 24, 120, 720, 5040, 40320};
  return factorial[cells] / (factorial[mines] * factorial[cells - mines]);
}

struct Component {
  /// A question, if there is one, comes first.
  std::vector<Clue> clues;
  /// Of the board that its spots belong to.
  Spot stride = 0;
  std::vector<Group> groups;
  std::uint32_t cell_count = 0;

  /// Whether the rest has been filled in.
  bool counted = false;
  /// Whether the groups' chances are set and hold whatever the rest of the board is like.
  bool chances_final = false;
  Circuit circuit;
  /// The steps that it took.
  std::uint64_t cost = 0;
  /// All the layouts, by the mines around the question; without one, they are at index 0.
  std::array<std::optional<NodeId>, 9> roots{};

  /// The circuit's coefficients.
  template <class Number>
  void count_into(std::vector<Number>& counts) const {
    counts.assign(circuit.coefficients(), Number{});
    for (const Group& group : groups) {
      for (std::uint32_t mines = 0; mines <= group.cells.size(); ++mines) {
        counts[circuit[group.first_leaf + mines].offset] = Number(ways(group.cells.size(), mines));
      }
    }
    if (groups.empty()) {
      counts[0] = Number(1U);
    }
    circuit.run_forwards(counts);
  }

  /// The same, worked out once.
  template <class Number>
  [[nodiscard]] const std::vector<Number>& counts() {
    auto& counts = std::get<std::vector<Number>>(kept_counts);
    if (counts.empty()) {
      count_into(counts);
    }
    return counts;
  }

  std::tuple<std::vector<double>, std::vector<Scaled>> kept_counts;
};

/// Splits a board's frontier into components.
class ComponentFinder {
 public:
  /// Forgets which clues have been taken.
  void start(const Board& board) {
    clue_index_.assign(board.spots(), untaken);
    cell_taken_.assign(board.spots(), 0);
  }

  [[nodiscard]] bool is_taken(Spot clue) const noexcept { return clue_index_[clue] != untaken; }

  /// Makes `component` the one that `first` is in. It stays counted if it has not changed.
  void find(const Board& board, const Clue& first, Component& component) {
    collect_clues(board, first);
    if (clues_ == component.clues && board.stride() == component.stride) {
      return;
    }
    component.clues = clues_;
    component.stride = board.stride();
    component.counted = false;
    component.chances_final = false;
    std::get<0>(component.kept_counts).clear();
    std::get<1>(component.kept_counts).clear();
    collect_groups(board, component);
  }

  [[nodiscard]] static Clue clue_at(const Board& board, Spot spot) noexcept {
    const Square& square = board[spot];
    return {spot, square.unknown, square.unknown_count, static_cast<std::int8_t>(square.need)};
  }

 private:
  static constexpr std::uint32_t untaken = ~std::uint32_t{0};

  /// Breadth first, which is already a good order of elimination for a thin frontier.
  void collect_clues(const Board& board, const Clue& first) {
    clues_.assign(1, first);
    clue_index_[first.spot] = 0;
    for (std::size_t next = 0; next < clues_.size(); ++next) {
      board.for_each(clues_[next].spot, clues_[next].cells, [&](Spot cell) {
        if (std::exchange(cell_taken_[cell], 1) != 0) {
          return;
        }
        board.for_each(cell, board[cell].open, [&](Spot clue) {
          if (!is_taken(clue)) {
            clue_index_[clue] = static_cast<std::uint32_t>(clues_.size());
            clues_.push_back(clue_at(board, clue));
          }
        });
      });
    }
  }

  // The cells of a group share their first clue, so they are all met around that one.
  void collect_groups(const Board& board, Component& component) {
    component.groups.clear();
    component.cell_count = 0;
    for (const Clue& clue : clues_) {
      const std::size_t first_group = component.groups.size();
      std::array<std::uint64_t, 8> signatures{};
      std::size_t found = 0;
      for (unsigned rest = clue.cells; rest != 0; rest &= rest - 1) {
        const auto side = static_cast<unsigned>(std::countr_zero(rest));
        const Spot cell = clue.spot + board.steps()[side];
        if (std::exchange(cell_taken_[cell], 0) == 0) {
          continue;
        }
        signatures[found] = window_of(board[cell].open) * window_of(Around(1U << side));
        const auto match = static_cast<std::size_t>(
            std::find(signatures.begin(), signatures.end(), signatures[found]) -
            signatures.begin());
        if (match == found) {
          ++found;
          Group& group = component.groups.emplace_back();
          board.for_each(cell, board[cell].open,
                         [&](Spot other) { group.clues.add(clue_index_[other]); });
        }
        component.groups[first_group + match].cells.add(cell);
        ++component.cell_count;
      }
    }
  }

  std::vector<std::uint32_t> clue_index_;
  std::vector<std::uint8_t> cell_taken_;
  std::vector<Clue> clues_;
};

}  // namespace gridwit::mines::detail
