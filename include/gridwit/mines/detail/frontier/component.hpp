// A connected component of the frontier: clues, and the unknown cells that tie them together.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/big_float.hpp>
#include <gridwit/mines/detail/frontier/circuit.hpp>
#include <gridwit/mines/detail/vectors.hpp>

namespace gridwit::mines::detail {

/// What layouts are counted in.
template <class Number>
concept Weight = std::same_as<Number, double> || std::same_as<Number, BigFloat>;

/// A constraint: just `need` of the `cells` around `id` are mines.
struct Clue {
  /// The `need` of a query: a clue whose number is left open, so that one circuit counts the
  /// layouts for every answer.
  static constexpr std::int8_t query = -1;

  CellId id = no_cell;
  NeighbourMask cells = 0;
  std::uint8_t cell_count = 0;
  std::int8_t need = 0;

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
  /// That of the board that its ids belong to.
  int stride = 0;
  PodVector<Group> groups;
  int cell_count = 0;

  /// Whether the circuit, its cost and its roots have been filled in.
  bool compiled = false;
  Circuit circuit;
  /// The steps of work that compiling took.
  std::int64_t cost = 0;
  /// The nodes for all the layouts, by the answer to the query: the mines around it. With no query
  /// there is one, at index 0. An answer that no layout gives has `no_node`.
  std::array<NodeId, 9> roots{};
  /// Whether the groups' chances are set, and hold whatever the rest of the board is like.
  bool chances_final = false;

  /// The caches of `counts`, empty until they are needed.
  PodVector<double> double_counts;
  PodVector<BigFloat> big_counts;

  bool has_query() const { return clues[0].need == Clue::query; }
  NodeId root_id(int answer = 0) const { return roots.data()[answer]; }
  const Node& root(int answer = 0) const { return circuit[root_id(answer)]; }

  /// Works out the circuit's coefficients. `counts` comes with a zero for each.
  template <std::constructible_from<int> Number>
  void count_into(Number* counts) const {
    counts[0] = Number(1);  // a query with no cells has one layout, and no group
    for (const Group& group : groups) {
      Number* const leaves = counts + circuit[group.first_leaf].offset;
      const int cells = group.cells.size();
      for (int mines = 0, ways = 1; mines <= cells; ++mines) {
        leaves[mines] = Number(ways);
        ways = ways * (cells - mines) / (mines + 1);  // the next binomial coefficient
      }
    }
    circuit.run_forwards(counts);
  }

  /// The same, worked out once.
  template <Weight Number>
  const Number* counts() {
    if constexpr (std::same_as<Number, double>) {
      return cached(double_counts);
    } else {
      return cached(big_counts);
    }
  }

 private:
  template <Weight Number>
  GRIDWIT_NOINLINE const Number* cached(PodVector<Number>& cache) const {
    if (cache.empty()) {
      cache.resize(circuit.coefficients());
      count_into(cache.begin());
    }
    return cache.begin();
  }
};

}  // namespace gridwit::mines::detail
