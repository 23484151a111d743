// A large zeroed array for hash tables. The system hands over pages as they are first touched, so
// making one takes no time. On Linux it asks for huge pages, which spare most address lookups.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <gridwit/core/error.hpp>
#include <limits>
#include <memory>
#include <string>
#include <type_traits>

#if defined(__linux__)
// From <sys/mman.h>, which a contest bundle may not include.
extern "C" int madvise(void*, std::size_t, int) noexcept;
#endif

namespace gridwit::detail {

template <class Element>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<Element>, "All-zero bytes must make an element.");

 public:
  /// Throws `InputError` if the memory cannot be had.
  explicit ZeroedArray(std::size_t size) : size_(size) {
    const bool fits = size <= (std::numeric_limits<std::size_t>::max() / 2) / sizeof(Element);
    const std::size_t alignment = bytes() >= huge_page ? huge_page : cache_line;
    std::size_t space = bytes() + alignment;
    block_.reset(fits ? std::calloc(space, 1) : nullptr);
    if (!block_) {
      throw InputError("a table of " + std::to_string(size / (mebibyte / sizeof(Element))) +
                       " MiB is too large to allocate");
    }
    void* start = block_.get();
    elements_ = static_cast<Element*>(std::align(alignment, bytes(), start, space));
#if defined(__linux__)
    if (alignment == huge_page) {
      constexpr int want_huge_pages = 14;  // MADV_HUGEPAGE
      madvise(elements_, bytes(), want_huge_pages);
    }
#endif
  }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] Element& operator[](std::size_t i) const noexcept { return elements_[i]; }

  void clear() noexcept { std::memset(static_cast<void*>(elements_), 0, bytes()); }

 private:
  static constexpr std::size_t cache_line = alignof(Element) > 64 ? alignof(Element) : 64;
  static constexpr std::size_t mebibyte = std::size_t{1} << 20U;
  static constexpr std::size_t huge_page = 2 * mebibyte;

  struct Free {
    void operator()(void* block) const noexcept { std::free(block); }
  };

  [[nodiscard]] std::size_t bytes() const noexcept { return size_ * sizeof(Element); }

  std::size_t size_;
  std::unique_ptr<void, Free> block_;
  Element* elements_ = nullptr;
};

}  // namespace gridwit::detail
