// The two sequences that the solver keeps its plain data in. Both are indexed by signed integers.
//
// The solver has lists of some thirty types, and `std::vector` compiles its code for growing and
// copying once for each of them. A `PodVector` keeps its items in `Bytes`, so that code is compiled
// once.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>
#include <new>
#include <type_traits>
#include <utility>

namespace gridwit::mines::detail {

using Index = std::ptrdiff_t;

/// A vector of bytes that leaves new ones unset, and whose growing and copying are out of line.
struct Bytes {
  char* data = nullptr;
  Index size = 0, capacity = 0;

  Bytes() = default;
  Bytes(const Bytes& other) { *this = other; }
  Bytes(Bytes&& other) noexcept { *this = std::move(other); }
  ~Bytes() { delete[] data; }

  GRIDWIT_NOINLINE Bytes& operator=(const Bytes& other) {
    if (this != &other) {
      resize(other.size);
      std::copy_n(other.data, size, data);
    }
    return *this;
  }

  Bytes& operator=(Bytes&& other) noexcept {
    std::swap(data, other.data);
    size = std::exchange(other.size, 0);
    std::swap(capacity, other.capacity);
    return *this;
  }

  void resize(Index count) {
    if (count > capacity) {
      grow(count + size + 64);
    }
    size = count;
  }

  GRIDWIT_NOINLINE void grow(Index count) {
    char* larger = new char[static_cast<std::size_t>(count)];
    std::copy_n(data, size, larger);
    delete[] std::exchange(data, larger);
    capacity = count;
  }
};

/// A vector of items that can be copied as bytes. Each call does what `std::vector`'s does.
template <class Item>
class PodVector {
 public:
  const Item* begin() const { return at(0); }
  const Item* end() const { return at(bytes_.size); }
  Item* begin() { return at(0); }
  Item* end() { return at(bytes_.size); }
  auto& operator[](Index index) const { return begin()[index]; }
  auto& operator[](Index index) { return begin()[index]; }
  Item back() const { return end()[-1]; }

  int size() const { return static_cast<int>(end() - begin()); }
  bool empty() const { return bytes_.size == 0; }
  void clear() { bytes_.size = 0; }

  Item& push_back(Item item) {
    bytes_.resize(bytes_.size + width);
    return *new (static_cast<void*>(end() - 1)) Item(item);
  }

  /// Removes the last item and returns it.
  Item pop_back() { return *at(bytes_.size -= width); }

  void resize(Index count, Item fill = {}) {
    Index kept = bytes_.size;
    bytes_.resize(count * width);
    for (Item *next = at(kept), *last = end(); next < last; ++next) {
      new (static_cast<void*>(next)) Item(fill);
    }
  }

  void assign(Index count, Item fill = {}) {
    clear();
    resize(count, fill);
  }

  /// Removes every item that equals `item`, and keeps the order of the rest.
  void erase(Item item) { bytes_.size = (std::remove(begin(), end(), item) - begin()) * width; }

 private:
  static constexpr Index width = sizeof(Item);  // NOLINT(bugprone-sizeof-expression): or a pointer

  Item* at(Index byte) const {
    static_assert(std::is_trivially_copyable_v<Item>);
    return reinterpret_cast<Item*>(bytes_.data + byte);
  }

  Bytes bytes_;
};

/// Up to `Capacity` items with no allocation, like C++26's `std::inplace_vector`.
template <class Item, std::size_t Capacity>
class InplaceVector {
 public:
  auto begin() const { return items_.data(); }
  auto begin() { return items_.data(); }
  auto end() const { return begin() + size_; }
  auto end() { return begin() + size_; }
  int size() const { return size_; }

  void push_back(Item item) {
    assert(size_ < int{Capacity});
    begin()[size_++] = item;
  }

 private:
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): items have their own defaults
  std::array<Item, Capacity> items_{};
  int size_ = 0;
};

/// The index of the first of `items` that equals `wanted`, or -1. For lists as short as the
/// solver's it is as quick as `std::find`, which unrolls its loop.
template <class Vector, class Item>
int find_index(const Vector& items, Item wanted) {
  for (int index = 0; index < items.size(); ++index) {
    if (items.begin()[index] == wanted) {
      return index;
    }
  }
  return -1;
}

}  // namespace gridwit::mines::detail
