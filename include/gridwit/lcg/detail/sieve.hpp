// Thins a run of states through several meshes: the scan's hot loop.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/kernel.hpp>
#include <gridwit/lcg/detail/mesh.hpp>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

class Sieve {
 public:
  static constexpr std::size_t max_meshes = 64;

  /// For runs whose states are `stride` apart. Precondition: at most `max_meshes` clues.
  Sieve(std::span<const Clue> clues, std::uint64_t stride, Kernel kernel) : kernel_(kernel) {
    for (const Clue& clue : clues) {
      meshes_.emplace_back(clue, stride);
    }
  }

  /// Sets `left` to the indices below `count` of the states from `first` on that may pass.
  void sift(State first, std::uint32_t count, std::vector<std::uint32_t>& left) const {
    left.clear();
    gridwit::detail::with_kernel(kernel_, [&](auto tag) { sift(tag, first, count, left); });
    while (!left.empty() && left.back() >= count) {
      left.pop_back();
    }
  }

 private:
  template <Kernel K>
  using On = gridwit::detail::KernelTag<K>;
  using Indices = std::vector<std::uint32_t>;

  void sift(On<Kernel::portable>, State first, std::uint32_t count, Indices& left) const {
    sift_blocks(first, count, left);
  }
#if GRIDWIT_X86_KERNELS
  GRIDWIT_TARGET_AVX2
  void sift(On<Kernel::avx2>, State first, std::uint32_t count, Indices& left) const {
    sift_blocks(first, count, left);
  }
  GRIDWIT_TARGET_AVX512
  void sift(On<Kernel::avx512>, State first, std::uint32_t count, Indices& left) const {
    sift_blocks(first, count, left);
  }
#endif

  GRIDWIT_INLINE void sift_blocks(State first, std::uint32_t count, Indices& left) const {
    std::array<std::uint64_t, max_meshes> views;
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
      views[i] = meshes_[i].view_of(first);
    }
    for (std::uint32_t start = 0; start < count; start += Block::size) {
      Block block;
      block.set_all();
      std::uint64_t* view = views.data();
      for (const Mesh& mesh : meshes_) {
        mesh.filter(*view++, block);
      }
      block.list(start, left);
    }
  }

  std::vector<Mesh> meshes_;
  Kernel kernel_;
};

}  // namespace gridwit::lcg::detail
