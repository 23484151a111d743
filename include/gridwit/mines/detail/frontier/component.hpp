// A connected component of the frontier: clues, and the unknown cells that tie them together.
#pragma once

#include <array>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/big_float.hpp>
#include <gridwit/mines/detail/frontier/circuit.hpp>
#include <gridwit/mines/detail/vectors.hpp>
#include <utility>

namespace gridwit::mines::detail {

/// The number types in which layouts are counted.
template <class Number>
concept Weight = std::same_as<Number, double> || std::same_as<Number, BigFloat>;

/// A constraint: just `need` of the `cells` around `id` are mines.
struct Clue {
  /// The `need` of a query: a clue whose number is left open, so that one circuit counts the
  /// layouts for every answer.
  static constexpr int query = -1;

  CellId id = no_cell;
  NeighbourMask cells = 0;
  std::uint8_t cell_count = 0;
  std::int16_t need = 0;

  bool operator==(const Clue&) const = default;
};

/// Cells that touch the same clues. Only the number of mines among them matters.
struct Group {
  InplaceVector<CellId, 8> cells;
  /// Indices into the component's clues.
  InplaceVector<int, 8> clues;
  /// The circuit's leaf for j mines is this plus j.
  NodeId first_leaf = 0;
  /// The chance that any one of the cells is a mine. It is 0 or 1 only if that is certain.
  double chance = 0;
  /// The chance that of any two of the cells just one is a mine.
  double one_of_two = 0;
};

struct Component {
  /// A query, if there is one, comes first.
  PodVector<Clue> clues;
  /// The stride of the board that its ids belong to.
  int stride = 0;
  PodVector<Group> groups;
  int cell_count = 0;

  /// Whether the circuit, its cost and its roots have been filled in.
  bool compiled = false;
  /// Whether the groups' chances are set, and hold whatever the rest of the board is like.
  bool is_final = false;
  Circuit circuit;
  /// The steps of work that compiling took.
  Steps cost = 0;
  /// The nodes for all the layouts, by the answer to the query: the mines around it. With no query
  /// there is one, at index 0. An answer that no layout gives has `no_node`.
  std::array<NodeId, 9> roots{};
  /// The one of them that is counted.
  NodeId root_id = no_node;
  /// The caches of `counts`, empty until they are needed.
  std::pair<PodVector<double>, PodVector<BigFloat>> caches;

  bool has_query() const { return clues[0].need == Clue::query; }
  Node root() const { return circuit[root_id]; }

  /// From now on counts the layouts with `answer` mines around the query. False if there are none.
  bool set_answer(int answer) {
    assert(has_query() && answer >= 0 && answer <= 8);
    root_id = roots[static_cast<unsigned>(answer)];
    return root_id != no_node;
  }

  /// Works out the circuit's coefficients. `counts` comes with a zero for each.
  template <std::constructible_from<int> Number>
  void count_into(Number* counts) const {
    counts[0] = Number(1);  // a query with no cells has one layout, and no group
    for (const Group& group : groups) {
      Number* leaves = counts + circuit[group.first_leaf].offset;
      int cells = group.cells.size();
      for (int mines = 0, ways = 1; mines <= cells; ++mines) {
        leaves[mines] = Number(ways);
        ways = ways * (cells - mines) / (mines + 1);  // the next binomial coefficient
      }
    }
    circuit.run_forwards(counts);
  }

  /// The circuit's coefficients, worked out at the first call and then cached.
  template <Weight Number>
  const Number* counts() {
    auto& cache = std::get<PodVector<Number>>(caches);
    if (cache.empty()) {
      cache.resize(circuit.coefficients);
      count_into(cache.begin());
    }
    return cache.begin();
  }
};

}  // namespace gridwit::mines::detail
