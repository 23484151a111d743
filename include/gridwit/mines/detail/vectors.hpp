// The two sequences that the solver keeps its plain data in. Both are indexed by signed integers.
//
// The solver has lists of some thirty types. `std::vector` compiles its code for growing, copying
// and filling once for each of them; here that code works on bytes, and is compiled once.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <gridwit/core/detail/compiler.hpp>
#include <new>
#include <type_traits>
#include <utility>

namespace gridwit::mines::detail {

/// The part of a `PodVector` that does not depend on the type of its items.
class ByteVector {
 public:
  ByteVector() = default;
  ByteVector(const ByteVector& other) { *this = other; }
  ByteVector(ByteVector&& other) noexcept { swap(other); }
  ~ByteVector() { ::operator delete(begin_); }

  GRIDWIT_NOINLINE ByteVector& operator=(const ByteVector& other) {
    resize_bytes(other.end_ - other.begin_);
    if (!empty()) {
      std::memmove(begin_, other.begin_, bytes());
    }
    return *this;
  }
  ByteVector& operator=(ByteVector&& other) noexcept {
    swap(other);
    return *this;
  }

  bool empty() const { return begin_ == end_; }
  void clear() { end_ = begin_; }

 protected:
  /// New bytes are left as they come.
  void resize_bytes(std::ptrdiff_t wanted) {
    if (wanted > limit_ - begin_) {
      grow(wanted);
    }
    end_ = begin_ + wanted;
  }

  /// Makes room for at least `more` further bytes.
  GRIDWIT_NOINLINE void grow(std::ptrdiff_t more) {
    const std::size_t used = bytes();
    const std::size_t room = used + std::max(used, static_cast<std::size_t>(more));
    char* const block = static_cast<char*>(::operator new(room));
    std::copy(begin_, end_, block);
    ::operator delete(begin_);
    begin_ = block;
    end_ = block + used;
    limit_ = block + room;
  }

  char* begin_ = nullptr;
  char* end_ = nullptr;
  char* limit_ = nullptr;

 private:
  std::size_t bytes() const { return static_cast<std::size_t>(end_ - begin_); }

  GRIDWIT_NOINLINE void swap(ByteVector& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }
};

/// A vector of items that can be copied as bytes. Each call does what `std::vector`'s does.
template <class Item>
class PodVector : public ByteVector {
 public:
  const Item* begin() const { return reinterpret_cast<Item*>(begin_); }
  const Item* end() const { return reinterpret_cast<Item*>(end_); }
  Item* begin() { return reinterpret_cast<Item*>(begin_); }
  Item* end() { return reinterpret_cast<Item*>(end_); }
  int size() const { return static_cast<int>(end() - begin()); }

  const Item& operator[](std::ptrdiff_t index) const { return begin()[checked(index)]; }
  Item& operator[](std::ptrdiff_t index) { return begin()[checked(index)]; }
  Item back() const { return end()[-1]; }

  Item& push_back(Item item) {
    static_assert(std::is_trivially_copyable_v<Item>, "a PodVector copies its items as bytes");
    if (end_ == limit_) {
      grow(8 * item_size);
    }
    Item* const added = new (end_) Item(item);
    end_ += item_size;
    return *added;
  }

  /// Removes the last item and returns it.
  Item pop_back() {
    end_ -= item_size;
    return *end();
  }

  void resize(std::ptrdiff_t count, Item fill = {}) {
    const std::ptrdiff_t kept = end() - begin();
    resize_bytes(count * item_size);
    Item* const items = begin();
    for (std::ptrdiff_t index = kept; index < count; ++index) {
      new (items + index) Item(fill);
    }
  }

  void assign(std::ptrdiff_t count, Item fill = {}) {
    clear();
    resize(count, fill);
  }

  /// Removes every item that equals `item`, and keeps the order of the rest.
  void erase(Item item) {
    Item* kept = begin();
    for (const Item other : *this) {
      *kept = other;
      kept += other == item ? 0 : 1;
    }
    end_ = reinterpret_cast<char*>(kept);
  }

 private:
  static constexpr std::ptrdiff_t item_size = sizeof(Item);  // NOLINT(bugprone-sizeof-expression)

  /// Indices are checked in the builds that check those of `std::vector`.
  std::ptrdiff_t checked(std::ptrdiff_t index) const {
#ifdef _GLIBCXX_ASSERTIONS
    assert(index >= 0 && index < end() - begin());
#endif
    return index;
  }
};

/// Up to `Capacity` items with no allocation, like C++26's `std::inplace_vector`.
template <class Item, std::size_t Capacity>
class InplaceVector {
 public:
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return begin() + size_; }
  Item* begin() { return items_.data(); }
  Item* end() { return begin() + size_; }
  int size() const { return size_; }
  bool full() const { return size_ == int{Capacity}; }

  /// Precondition: it is not full.
  void push_back(Item item) { begin()[size_++] = item; }

 private:
  std::array<Item, Capacity> items_{};
  int size_ = 0;
};

/// The index of the first of `items` that equals `wanted`, or -1.
template <class Vector, class Item>
int find_index(const Vector& items, Item wanted) {
  for (const Item& item : items) {
    if (item == wanted) {
      return static_cast<int>(&item - items.begin());
    }
  }
  return -1;
}

}  // namespace gridwit::mines::detail
