// Thins a progression of states through the tables of several constraints: the scan's hot loop.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/sieve/sieve_table.hpp>
#include <vector>

namespace gridwit::lcg::detail {

class Sieve {
 public:
  static constexpr std::size_t max_tables = 64;
  /// Fewer states than this are not worth sieving.
  static constexpr std::size_t min_states = 16;

  /// For progressions whose states are `stride` apart.
  Sieve(const Constraints& constraints, std::uint64_t stride, Kernel kernel) : dispatch_(kernel) {
    assert(constraints.size() <= max_tables);
    for (const Constraint& constraint : constraints) {
      tables_.emplace_back(constraint, stride);
    }
  }

  [[nodiscard]] bool empty() const noexcept { return tables_.empty(); }

  /// Sets `left` to the indices of those that may pass, among `count` states from `first` on.
  void sift(State first, std::size_t count, Indices& left) const {
    std::array<std::uint64_t, max_tables> values;  // Each table's y, at the start of the block.
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      values[i] = tables_[i].value_at(first);
    }
    left.clear();
    dispatch_([this, count, &values, &left]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      for (std::size_t start = 0; start < count; start += BitBlock::size) {
        Survivors<K> survivors;
        std::uint64_t* y = values.data();
        for (const SieveTable& table : tables_) {
          table.filter(*y++, survivors);
        }
        survivors.list(start, left);
      }
    });
    while (!left.empty() && left.back() >= count) {  // The last block may reach past the end.
      left.pop_back();
    }
  }

 private:
  std::vector<SieveTable> tables_;
  simd::Dispatcher<> dispatch_;
};

}  // namespace gridwit::lcg::detail
