// Seeded fields and the search for them, written as their definitions read.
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
