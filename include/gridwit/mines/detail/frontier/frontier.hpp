// The counted components of a board. A component that a move did not touch is not counted again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/budget.hpp>
#include <gridwit/mines/detail/frontier/compiler.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class Frontier {
 public:
  /// Finds and counts the components, and says whether the budget allowed them all. A `question`
  /// is a cell opened blind; its component comes first.
  /// Precondition: the single-clue rule had nothing to add before that cell was opened.
  /// Throws an `InputError` if clues contradict each other.
  bool update(const Board& board, Budget& budget, std::optional<Spot> question = {}) {
    find_components(board, question);
    // Small ones first, so that one hopeless tangle does not starve the rest.
    by_size_ = components_;
    if (board.unknown_count() - interior_ > always_affordable) {
      std::sort(by_size_.begin(), by_size_.end(), [](const Component* a, const Component* b) {
        return a->cell_count != b->cell_count ? a->cell_count < b->cell_count
                                              : a->clues[0].spot < b->clues[0].spot;
      });
    }
    bool complete = true;
    std::uint64_t multiplications = 0;
    for (Component* component : by_size_) {
      if (component->counted) {
        // The same charge either way keeps answers independent of what was asked before.
        budget.spend(component->cost);
      } else if (!budget.exhausted()) {
        const std::uint64_t before = budget.spent();
        compiler_.compile(board, *component, budget);
        component->cost = budget.spent() - before;
      }
      complete &= component->counted;
      multiplications += component->counted ? component->circuit.multiplications() : 0;
    }
    return budget.expect(multiplications) && complete;
  }

  [[nodiscard]] const std::vector<Component*>& components() const noexcept { return components_; }

  /// The unknown cells that touch no clue.
  [[nodiscard]] int interior() const noexcept { return interior_; }

 private:
  static constexpr int always_affordable = 100;
  static constexpr std::size_t too_large_to_hoard = 20'000;

  void find_components(const Board& board, std::optional<Spot> question) {
    by_first_clue_.resize(std::max<std::size_t>(by_first_clue_.size(), board.spots()));
    components_.swap(previous_);
    components_.clear();
    finder_.start(board);
    interior_ = board.unknown_count();
    if (question) {
      Clue clue = ComponentFinder::clue_at(board, *question);
      clue.need = Clue::question;
      add_component(board, clue);
    }
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      if (board[spot].is_clue() && !finder_.is_taken(spot)) {
        add_component(board, ComponentFinder::clue_at(board, spot));
      }
    }
    for (Component* old : previous_) {
      if (old->circuit.coefficients() > too_large_to_hoard &&
          std::find(components_.begin(), components_.end(), old) == components_.end()) {
        *old = {};
      }
    }
  }

  void add_component(const Board& board, const Clue& first) {
    std::unique_ptr<Component>& component = by_first_clue_[first.spot];
    if (!component) {
      component = std::make_unique<Component>();
    }
    finder_.find(board, first, *component);
    components_.push_back(component.get());
    interior_ -= static_cast<int>(component->cell_count);
  }

  ComponentFinder finder_;
  Compiler compiler_;
  std::vector<std::unique_ptr<Component>> by_first_clue_;
  std::vector<Component*> components_;
  std::vector<Component*> previous_;
  std::vector<Component*> by_size_;
  int interior_ = 0;
};

}  // namespace gridwit::mines::detail
