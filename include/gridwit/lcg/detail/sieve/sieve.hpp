// Thins a progression of states through the tables of several constraints: the scan's hot loop.
#pragma once

#include <array>
#include <cassert>
#include <concepts>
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
    sift_each([first](std::size_t) { return first; }, count, left);
  }

  /// The same where each constraint is on a progression of its own, which starts at `first_of(i)`.
  template <std::invocable<std::size_t> FirstOf>
  void sift_each(FirstOf first_of, std::size_t count, Indices& left) const {
    Values values;
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      values[i] = tables_[i].value_at(first_of(i));
    }
    sift_from(values, count, left);
  }

 private:
  /// Each table's y, at the start of a block.
  using Values = std::array<std::uint64_t, max_tables>;

  void sift_from(Values& values, std::size_t count, Indices& left) const {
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

  std::vector<SieveTable> tables_;
  simd::Dispatcher<> dispatch_;
};

}  // namespace gridwit::lcg::detail
