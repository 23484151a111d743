// A large zeroed array for hash tables. The system hands over pages as they are first touched, so
// making one takes no time. On Linux it asks for huge pages, which spare most address lookups.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <gridwit/core/error.hpp>
#include <memory>
#include <type_traits>

namespace gridwit::detail {

#if defined(__linux__) && GRIDWIT_GNU
// A contest bundle may not include <sys/mman.h>. Under a name of our own, this declaration cannot
// clash with the C library's.
int advise_memory(void* start, std::size_t bytes, int advice) noexcept __asm__("madvise");
#else
inline int advise_memory(void* /*start*/, std::size_t /*bytes*/, int /*advice*/) { return 0; }
#endif

template <class Element>
class ZeroedArray {
  static_assert(std::is_trivially_destructible_v<Element>, "All-zero bytes must make an element.");

 public:
  /// Throws `InputError` if the memory cannot be had.
  explicit ZeroedArray(std::size_t size) : size_(size) {
    const bool fits = size <= SIZE_MAX / 2 / sizeof(Element);
    const std::size_t alignment = bytes() >= huge_page ? huge_page : cache_line;
    std::size_t space = bytes() + alignment;
    block_ = Block(fits ? std::calloc(space, 1) : nullptr);
    if (!block_) {
      refuse("a table of ", (size - 1) / (mebibyte / sizeof(Element)) + 1,
             " MiB is too large to allocate");
    }
    void* start = block_.get();
    elements_ = static_cast<Element*>(std::align(alignment, bytes(), start, space));
    if (alignment == huge_page) {
      advise_memory(elements_, bytes(), 14);  // MADV_HUGEPAGE
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Element& operator[](std::size_t i) const { return elements_[i]; }

  void clear() { std::memset(static_cast<void*>(elements_), 0, bytes()); }

 private:
  static constexpr std::size_t cache_line = alignof(Element) > 64 ? alignof(Element) : 64;
  static constexpr std::size_t mebibyte = std::size_t{1} << 20U;
  static constexpr std::size_t huge_page = 2 * mebibyte;

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };
  using Block = std::unique_ptr<void, Free>;

  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(Element); }

  std::size_t size_;
  Block block_;
  Element* elements_ = nullptr;
};

}  // namespace gridwit::detail
