// A `std::array` for GRIDWIT_INLINE code. GCC simplifies such a function before it inlines anything
// ordinary into it, so each `std::array` subscript would stay a call until all the layers had been
// pasted together. Thousands of them pile up that way, and double the time of a compile.
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::detail {

template <class T, std::size_t Size>
struct InlineArray : std::array<T, Size> {
#ifdef __GLIBCXX__
  GRIDWIT_INLINE constexpr T& operator[](std::size_t i) { return this->_M_elems[i]; }
  GRIDWIT_INLINE constexpr const T& operator[](std::size_t i) const { return this->_M_elems[i]; }
#endif
};

}  // namespace gridwit::detail
