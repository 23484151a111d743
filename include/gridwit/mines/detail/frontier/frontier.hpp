// The compiled components of a board. One that a move did not touch is not compiled again.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <forward_list>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/circuit_compiler.hpp>
#include <gridwit/mines/detail/frontier/component_finder.hpp>
#include <gridwit/mines/detail/ranked.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <utility>

namespace gridwit::mines::detail {

class Frontier {
 public:
  /// It points into itself, so it can be moved but not copied.
  Frontier() = default;
  Frontier(Frontier&&) = default;
  Frontier& operator=(Frontier&&) = default;

  /// Finds and compiles the components. Returns false if the budget did not allow them all, or at
  /// a `contradiction`. A `query` is a cell opened unread, and its component comes first.
  /// Precondition: the single-clue rule had nothing to add before that cell was opened.
  [[nodiscard]] GRIDWIT_NOINLINE bool update(const Board& board, Meter& meter,
                                             CellId query = no_cell) {
    assert(query == no_cell || board[query].kind == Kind::open);
    find_components(board, query);
    // Small ones go first, so that one hopeless tangle does not starve the rest.
    if (board.unknown_count() - interior_ > always_affordable_cells) {
      sort_ascending(by_size_);
    }
    bool complete = true;
    std::int64_t multiplications = 0;
    contradiction_ = no_cell;
    for (const Ranked& next : by_size_) {
      Component& component = *by_first_clue_[next.item];
      if (component.compiled) {
        // The same charge either way keeps answers independent of what was asked before.
        spend(meter, component.cost);
      } else if (!meter.stopped()) {
        const auto before = meter.spent();
        if (contradiction_ = compiler_.compile(component, meter); contradiction_ != no_cell) {
          return false;
        }
        component.cost = static_cast<std::int64_t>(meter.spent() - before);
      }
      complete &= component.compiled;
      multiplications += component.compiled ? component.circuit.multiplications() : 0;
    }
    return reserve_time(meter, multiplications) && complete;
  }

  const PodVector<Component*>& components() const { return components_; }

  /// The number of unknown cells that touch no clue.
  int interior() const { return interior_; }

  /// A clue that the last update found cannot be met, or `no_cell`.
  CellId contradiction() const { return contradiction_; }

 private:
  static constexpr int always_affordable_cells = 100;
  /// A circuit with more coefficients is freed once its component has left the frontier.
  static constexpr int max_idle_coefficients = 20'000;

  void find_components(const Board& board, CellId query) {
    by_first_clue_.resize(std::max(by_first_clue_.size(), board.id_count()));
    previous_ = components_;
    components_.clear();
    by_size_.clear();
    finder_.start(board);
    interior_ = board.unknown_count();
    if (query != no_cell) {
      Clue clue = clue_at(board, query);
      clue.need = Clue::query;
      add_component(board, clue);
    }
    for (CellId id = 0, end = board.id_count(); id < end; ++id) {
      if (board[id].is_clue() && !finder_.is_visited(id)) {
        add_component(board, clue_at(board, id));
      }
    }
    for (Component* old : previous_) {
      if (old->circuit.coefficients() > max_idle_coefficients && find_index(components_, old) < 0) {
        *old = {};
      }
    }
  }

  GRIDWIT_NOINLINE void add_component(const Board& board, Clue first) {
    Component*& component = by_first_clue_[first.id];
    if (component == nullptr) {
      component = &storage_.emplace_front();
    }
    finder_.find(board, first, *component);
    components_.push_back(component);
    by_size_.push_back({static_cast<std::uint64_t>(component->cell_count), first.id});
    interior_ -= component->cell_count;
  }

  ComponentFinder finder_;
  CircuitCompiler compiler_;
  std::forward_list<Component> storage_;
  /// The cache: for each cell, the last component that had its first clue there.
  PodVector<Component*> by_first_clue_;
  PodVector<Component*> components_;
  PodVector<Component*> previous_;
  /// The first clue of each component, keyed by its number of cells.
  PodVector<Ranked> by_size_;
  int interior_ = 0;
  CellId contradiction_ = no_cell;
};

}  // namespace gridwit::mines::detail
