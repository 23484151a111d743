// The seeds that may still have laid a game's field, each with that field at hand.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <gridwit/mines/grid.hpp>
#include <gridwit/mines/seeded/detail/policy/field_table.hpp>
#include <gridwit/mines/seeded/fields.hpp>
#include <gridwit/mines/view.hpp>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::mines {

/// Copies share the fields, so a copy costs four bytes a seed.
class Candidates {
 public:
  /// Lays the field of every seed, and leaves out those that lay none.
  /// Throws an `InputError` if there are more than `max_count(fields.size())`.
  Candidates(const SeededFields& fields, std::span<const lcg::Seed> seeds) {
    check_count(fields.size(), seeds.empty() ? 0 : seeds.size() - 1);
    auto shared = std::make_shared<SharedFields>(
        SharedFields{{fields.size(), detail::placer_of(fields).dispatcher()}, {}});
    shared->table.reserve(seeds.size());
    detail::CellBitset mines(fields.size());
    for (const lcg::Seed seed : seeds) {
      if (detail::placer_of(fields).lay(fields.generator().state_of(seed), mines)) {
        left_.push_back(shared->table.add(mines));
        shared->seeds.push_back(seed);
      }
    }
    shared_ = std::move(shared);
  }

  Candidates(const SeededFields& fields, lcg::SeedRange seeds)
      : Candidates(fields, seeds_in(fields.size(), seeds)) {}

  /// The most seeds whose fields fit in 128 MiB: two million on a 30x16 board.
  [[nodiscard]] static std::size_t max_count(Size size) noexcept {
    return (std::size_t{128} << 20U) /
           (detail::CellBitset::words_for(size) * sizeof(std::uint32_t));
  }

  [[nodiscard]] Size size() const noexcept { return table().size(); }
  [[nodiscard]] std::size_t count() const noexcept { return left_.size(); }
  [[nodiscard]] bool empty() const noexcept { return left_.empty(); }

  /// In the order that they were given.
  [[nodiscard]] std::vector<lcg::Seed> seeds() const {
    std::vector<lcg::Seed> seeds;
    seeds.reserve(count());
    for (const detail::FieldId field : left_) {
      seeds.push_back(shared_->seeds[table().position_of(field)]);
    }
    return seeds;
  }

  /// Keeps the seeds whose fields show `tile` at `cell`. A flag counts as a mine, and a hidden tile
  /// rules out nothing. Precondition: `size().contains(cell)`.
  void keep(Cell cell, Tile tile) {
    assert(size().contains(cell));
    if (tile != Tile::hidden) {
      table().keep(left_, cell, is_open(tile) ? tile : Tile::mine);
    }
  }

  /// Keeps the seeds whose fields fit all of `view`. Throws an `InputError` if its size differs.
  void keep(const View& view) {
    detail::check_same_size(view.size(), size());
    for (const Cell cell : Cells(size())) {
      keep(cell, view[cell]);
    }
  }

  /// For each cell, how many of the fields have a mine there.
  [[nodiscard]] Grid<int> mine_counts() const {
    const std::vector<std::uint32_t> counts = table().count_mines(left_);
    Grid<int> grid(size());
    for (const Cell cell : Cells(size())) {
      grid[cell] = static_cast<int>(counts[detail::cell_index(size(), cell)]);
    }
    return grid;
  }

  /// The same for one cell. Precondition: `size().contains(cell)`.
  [[nodiscard]] int mine_count(Cell cell) const noexcept {
    int mines = 0;
    for (const detail::FieldId field : left_) {
      mines += static_cast<int>(table().has_mine(field, detail::cell_index(size(), cell)));
    }
    return mines;
  }

 private:
  friend class SeedPlayer;

  /// Every field that was laid, and its seed, in the same order.
  struct SharedFields {
    detail::FieldTable table;
    std::vector<lcg::Seed> seeds;
  };

  [[nodiscard]] const detail::FieldTable& table() const noexcept { return shared_->table; }

  /// `span` is one less than the number of seeds.
  static void check_count(Size size, std::uint64_t span) {
    if (span >= max_count(size)) {
      gridwit::detail::refuse("at most ", max_count(size), " seeds can be candidates on a ", size,
                              " board; narrow them first with find_seeds");
    }
  }

  static std::vector<lcg::Seed> seeds_in(Size size, lcg::SeedRange range) {
    check_count(size, range.span());
    std::vector<lcg::Seed> seeds(static_cast<std::size_t>(range.span()) + 1);
    std::iota(seeds.begin(), seeds.end(), range.first());
    return seeds;
  }

  std::shared_ptr<const SharedFields> shared_;
  /// Those that still fit.
  std::vector<detail::FieldId> left_;
};

}  // namespace gridwit::mines
