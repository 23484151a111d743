// Sorting for the solver's bookkeeping. These lists are short or sorted once, so they go through
// `std::qsort`, which costs a user's build nothing. Each use of `std::sort` or `std::stable_sort`
// would compile several kilobytes of code of its own.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdlib>
#include <gridwit/core/detail/compiler.hpp>
#include <type_traits>
#include <vector>

namespace gridwit::lcg::detail {

/// Places in some list.
using Indices = std::vector<std::size_t>;

template <std::three_way_comparable T>
void sort_ascending(std::vector<T>& items) {
  static_assert(std::is_trivially_copyable_v<T>, "qsort moves items as bytes.");
  if (items.size() > 1) {
    std::qsort(items.data(), items.size(), sizeof(T), [](const void* left, const void* right) {
      const auto order = *static_cast<const T*>(left) <=> *static_cast<const T*>(right);
      return order < 0 ? -1 : static_cast<int>(order > 0);
    });
  }
}

struct KeyAndIndex {
  double key = 0;
  std::size_t index = 0;

  friend constexpr auto operator<=>(const KeyAndIndex&, const KeyAndIndex&) = default;
};

/// The indices of `keys`, from that of the least key up. Equal keys keep their order.
[[nodiscard]] inline Indices ascending_order(const std::vector<double>& keys) {
  std::vector<KeyAndIndex> entries(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    entries[i] = {keys[i], i};
  }
  sort_ascending(entries);
  Indices order(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    order[i] = entries[i].index;
  }
  return order;
}

}  // namespace gridwit::lcg::detail
