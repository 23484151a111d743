// The compiled components of a board. One that a move did not touch is not compiled again.
#pragma once

#include <algorithm>
#include <cstdint>
#include <forward_list>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/circuit_compiler.hpp>
#include <gridwit/mines/detail/frontier/component_finder.hpp>
#include <gridwit/mines/detail/ranked.hpp>
#include <gridwit/mines/detail/work.hpp>

namespace gridwit::mines::detail {

class Frontier {
 public:
  /// What `update` finds: the components, and the number of unknown cells that touch no clue.
  PodVector<Component*> components;
  int interior = 0;

  /// It points into itself, so it can be moved but not copied.
  Frontier() = default;
  Frontier(Frontier&&) = default;
  Frontier& operator=(Frontier&&) = default;

  /// Finds and compiles the components. Returns false if the budget did not allow them all, or if
  /// it has marked a conflict on the board. The component of a `query` comes first.
  /// Precondition: the single-clue rule had nothing to add before the query's cell was opened.
  [[nodiscard]] bool update(Board& board, Meter& meter, Clue query = {}) {
    find_components(board, query);
    // Small ones go first, so that one hopeless tangle does not starve the rest. A hundred cells
    // are never hopeless.
    if (board.unknowns() - interior > 100) {
      sort_ascending(by_size_);
    }
    bool complete = true;
    Steps multiplications = 0;
    for (Ranked next : by_size_) {
      Component& part = *cache_[next.item];
      if (part.compiled) {
        // The same charge either way keeps answers independent of what was asked before.
        spend(meter, part.cost);
      } else if (!meter.stopped()) {
        auto before = meter.spent();
        if (board.conflict = compiler_.compile(part, meter); board.conflict != no_cell) {
          return false;
        }
        part.cost = static_cast<Steps>(meter.spent() - before);
      }
      complete &= part.compiled;
      multiplications += part.compiled ? part.circuit.multiplications : 0;
    }
    return reserve_time(meter, multiplications) && complete;
  }

 private:
  void find_components(const Board& board, Clue query) {
    cache_.resize((std::max)(cache_.size(), board.id_count()));
    previous_ = components;
    components.clear();
    by_size_.clear();
    finder_.start(board);
    interior = board.unknowns();
    if (query.id != no_cell) {
      add_component(board, query);
    }
    for (CellId id = 0, end = board.id_count(); id < end; ++id) {
      if (board[id].is_clue() && !finder_.is_visited(id)) {
        add_component(board, clue_at(board, id));
      }
    }
    // A component that has left the frontier keeps its memory for the next, unless that is large.
    for (Component* old : previous_) {
      if (old->cost > 5'000'000 && find_index(components, old) < 0) {
        *old = {};
      }
    }
  }

  void add_component(const Board& board, Clue first) {
    Component*& part = cache_[first.id];
    if (!part) {
      part = &storage_.emplace_front();
    }
    finder_.find(board, first, *part);
    components.push_back(part);
    by_size_.push_back({static_cast<unsigned>(part->cell_count), first.id});
    interior -= part->cell_count;
  }

  ComponentFinder finder_;
  CircuitCompiler compiler_;
  std::forward_list<Component> storage_;
  /// For each cell, the last component that had its first clue there.
  PodVector<Component*> cache_;
  /// The components of the update before.
  PodVector<Component*> previous_;
  /// The first clue of each component, keyed by its number of cells.
  PodVector<Ranked> by_size_;
};

}  // namespace gridwit::mines::detail
