// Seeded fields, the search for them and the seed player's policy, written as their definitions
// read.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/random.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/lcg/solution.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/seeded/rule.hpp>
#include <gridwit/mines/view.hpp>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace reference::seeded {

using namespace gridwit;
using namespace gridwit::mines;

/// Nothing if 64 placements a cell do not lay all the mines.
template <class Rule>
std::optional<Field> lay(const lcg::Generator& generator, lcg::Seed seed, Size size, int mines) {
  Field field(size);
  lcg::State state = generator.state_of(seed);
  for (int placed = 0; field.mines() < mines; ++placed) {
    if (placed == 64 * size.area()) {
      return std::nullopt;
    }
    Outputs<Rule::draws> outputs{};
    for (auto& output : outputs) {
      state = generator.recurrence(state);
      output = generator.output(state);
    }
    field.add_mine(Rule::cell(size, outputs));
  }
  return field;
}

inline bool fits(const Field& field, const View& view) {
  for (const Cell cell : Cells(view.size())) {
    const Tile seen = view[cell] == Tile::flag ? Tile::mine : view[cell];
    if (seen != Tile::hidden && seen != field.tile(cell)) {
      return false;
    }
  }
  return true;
}

template <class Rule>
std::vector<lcg::Solution> find_seeds(const lcg::Generator& generator, const View& view,
                                      lcg::SeedRange seeds) {
  std::map<lcg::State, lcg::Solution> by_state;
  for (std::uint64_t i = 0; i <= seeds.span(); ++i) {
    const auto field = lay<Rule>(generator, seeds.first() + i, view.size(), *view.mines());
    if (field && fits(*field, view)) {
      const lcg::State state = generator.state_of(seeds.first() + i);
      by_state[state] = {state, generator.seed_of(state, seeds)};
    }
  }
  std::vector<lcg::Solution> solutions;
  solutions.reserve(by_state.size());
  for (const auto& [state, solution] : by_state) {
    solutions.push_back(solution);
  }
  return solutions;
}

using Fields = std::vector<const Field*>;
/// Games lost, and then mines hit.
using Cost = std::pair<std::size_t, std::size_t>;

inline std::map<Tile, Fields> split_by_tile(const Fields& fields, Cell cell) {
  std::map<Tile, Fields> groups;
  for (const Field* field : fields) {
    groups[field->tile(cell)].push_back(field);
  }
  return groups;
}

/// The first cell that is safe in every field and tells some apart, or else the four safest
/// guesses.
inline std::vector<Cell> moves_among(const Fields& fields) {
  std::multimap<std::size_t, Cell> by_mines;
  for (const Cell cell : Cells(fields.front()->size())) {
    auto groups = split_by_tile(fields, cell);
    if (groups.size() > 1 && !groups.contains(Tile::mine)) {
      return {cell};
    }
    if (groups.size() > 1) {
      by_mines.emplace(groups[Tile::mine].size(), cell);
    }
  }
  std::vector<Cell> moves;
  for (auto next = by_mines.begin(); next != by_mines.end() && moves.size() < 4; ++next) {
    moves.push_back(next->second);
  }
  return moves;
}

/// Opens `cell`, and goes on in each group by its first move that loses no game, or else its best.
inline Cost cost_of(Cell cell, const Fields& fields, int lives) {
  Cost total;
  for (const auto& [tile, group] : split_by_tile(fields, cell)) {
    const int lives_left = tile == Tile::mine ? lives - 1 : lives;
    total.second += tile == Tile::mine ? group.size() : 0;
    if (lives_left < 0) {
      total.first += group.size();
      continue;
    }
    std::optional<Cost> best;
    for (const Cell next : moves_among(group)) {
      if (!best || best->first > 0) {
        const Cost cost = cost_of(next, group, lives_left);
        best = std::min(best.value_or(cost), cost);
      }
    }
    total.first += best.value_or(Cost{}).first;
    total.second += best.value_or(Cost{}).second;
  }
  return total;
}

/// The seed player's move among a few fields. Precondition: they are not all alike.
inline Cell best_move(const Fields& fields, int lives) {
  return std::ranges::min(moves_among(fields), {},
                          [&](Cell cell) { return cost_of(cell, fields, lives); });
}

struct Showing {
  int open = 0;
  int mines = 0;
};

/// A position of `field` that shows cells chosen at random. Precondition: it has enough.
inline View random_view(const Field& field, Showing wanted, gridwit::Random& random) {
  View view(field.size(), field.mines());
  while (wanted.open + wanted.mines > 0) {
    const Cell cell = field.size().cell_at(random.below(field.size().area()));
    int& left = field.has_mine(cell) ? wanted.mines : wanted.open;
    if (left > 0 && view[cell] == Tile::hidden) {
      view[cell] = field.tile(cell);
      --left;
    }
  }
  return view;
}

}  // namespace reference::seeded
