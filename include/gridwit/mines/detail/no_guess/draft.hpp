// A field that is still being made. Its cells have the ids of a `Board`, and any may be flipped.
#pragma once

#include <array>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/field.hpp>
#include <utility>

namespace gridwit::mines::detail {

class Draft {
 public:
  /// With no mines yet. Precondition: `deal.mines` fit around a zero at `first`.
  Draft(const Deal& deal, Cell first)
      : blank_(View(deal.size, deal.mines)), first_(blank_.id_of(first)) {
    squares_.resize(blank_.id_count());
    for (const Cell cell : Cells(deal.size)) {
      if (!is_protected(cell, FirstCell::zero, first)) {
        sites_.push_back(blank_.id_of(cell));
      }
    }
  }

  /// The board before the first move, with the total that is wanted.
  const Board& blank() const { return blank_; }
  CellId first() const { return first_; }
  /// The cells that may hold a mine, in no order.
  const PodVector<CellId>& sites() const { return sites_; }

  bool has_mine(CellId cell) const { return squares_[cell].mine; }
  int number(CellId cell) const { return squares_[cell].number; }
  /// How often the cell has been flipped since the draft was last cleared, modulo 2^16.
  int flips(CellId cell) const { return squares_[cell].flips; }
  int mines() const { return mines_; }
  /// The mines that it has beyond those wanted. It is negative if some are lacking.
  int surplus() const { return mines_ - blank_.total_mines(); }

  /// Lays a mine or takes it away, and returns the change in the count.
  int flip(CellId cell) {
    const int change = has_mine(cell) ? -1 : 1;
    squares_[cell].mine = change > 0;
    squares_[cell].flips = static_cast<std::uint16_t>(flips(cell) + 1);
    mines_ += change;
    GRIDWIT_UNROLL
    for (const int step : blank_.steps()) {
      squares_[cell + step].number = static_cast<std::uint8_t>(number(cell + step) + change);
    }
    return change;
  }

  void clear() {
    squares_.assign(squares_.size());
    mines_ = 0;
  }

  /// Lays the mines afresh and uniformly, by the first steps of a Fisher-Yates shuffle.
  void scatter(Random& random) {
    clear();
    for (int laid = 0; laid < blank_.total_mines(); ++laid) {
      std::swap(sites_[laid], sites_[laid + random.below(sites_.size() - laid)]);
      flip(sites_[laid]);
    }
  }

  /// Precondition: there is such a site.
  CellId random_site(Random& random, Kind kind) const {
    for (;;) {
      if (const CellId site = sites_[random.below(sites_.size())];
          has_mine(site) == (kind == Kind::mine)) {
        return site;
      }
    }
  }

  [[nodiscard]] Field field() const {
    Field field(blank_.size());
    for (const CellId site : sites_) {
      if (has_mine(site)) {
        field.add_mine(blank_.cell_of(site));
      }
    }
    return field;
  }

 private:
  struct Square {
    bool mine = false;
    std::uint8_t number = 0;
    std::uint16_t flips = 0;
  };

  Board blank_;
  CellId first_;
  PodVector<CellId> sites_;
  PodVector<Square> squares_;
  int mines_ = 0;
};

}  // namespace gridwit::mines::detail
