// How far a search has come, for its progress reports.
#pragma once

#include <atomic>
#include <cstdint>

namespace gridwit::lcg::detail {

/// The fraction of a whole search that is done, in fixed point so that threads can add to it.
class FractionDone {
 public:
  [[nodiscard]] double get() const noexcept { return static_cast<double>(units_.load()) * unit; }
  void set(double fraction) noexcept { units_ = static_cast<std::uint64_t>(fraction / unit); }
  void add(double fraction) noexcept { units_ += static_cast<std::uint64_t>(fraction / unit); }

 private:
  static constexpr double unit = 0x1p-62;
  std::atomic<std::uint64_t> units_ = 0;
};

}  // namespace gridwit::lcg::detail
