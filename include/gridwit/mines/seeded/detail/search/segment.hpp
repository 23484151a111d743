// The unit of work of a field search.
#pragma once

#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::mines::detail {

/// `length` consecutive seeds, or `length` successive states of one cycle, from `first` on.
struct Segment {
  std::uint64_t first = 0;
  std::uint64_t length = 0;
};

}  // namespace gridwit::mines::detail
