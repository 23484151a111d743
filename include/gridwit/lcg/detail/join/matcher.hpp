// Finds the pairs of an anchor and an offset that pass every inequality: meeting in the middle.
//
// An inequality's left side is the sum of a part from the anchor and a part from the offset, and
// each is cut to one of 64 buckets. The offsets are split into slabs by their bucket on one axis
// after another, as in a k-d tree, and an anchor goes down only into the slabs that its window
// meets:
//
//     offsets' buckets   |  slab 0  |  slab 1  |  slab 2  |  slab 3  |  slab 4  |  slab 5  |
//     one anchor's window                  [--------------------]        it goes into 1, 2 and 3
//
// At a leaf, a table for each further axis has a row of 1,024 bits for each bucket of an anchor.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/lcg/detail/join/lists.hpp>
#include <gridwit/lcg/detail/search/fraction_done.hpp>
#include <gridwit/lcg/detail/sieve/bit_block.hpp>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

class Matcher {
 public:
  static constexpr std::size_t buckets = 64, max_axes = 32, max_tables = 16;

  /// Takes a low part and a z. Says whether to go on.
  using Visit = std::function<bool(State, std::uint64_t)>;

  /// `anchors` must outlive it. Precondition: every inequality has the modulus of z, a power of
  /// two.
  Matcher(std::span<const JoinLists::Anchor> anchors, std::span<const Inequality> inequalities,
          Kernel kernel)
      : anchors_(anchors), dispatch_(kernel), buckets_(anchors.size()) {
    const int shift = 64 - inequalities[0].modulus().bits();
    for (const Inequality& each : inequalities) {
      for (std::size_t i = 0; i < anchors.size(); ++i) {
        buckets_[i][axes_.size()] =
            bucket_of((each.slope() * anchors[i].z + each.offset(anchors[i].low)) << shift);
      }
      axes_.push_back({each.slope() << shift, bucket_of(each.limit() << shift) + std::size_t{2}});
    }
  }

  /// Visits those pairs, and a few more. Stops, and returns false, if `visit` or the meter does.
  /// Threads may each take a slice of one search at the same time. Together they add `weight` to
  /// `done`, a leaf at a time.
  bool run(std::span<const std::uint32_t> offsets, Slice slice, Meter& meter, const Visit& visit,
           FractionDone& done, double weight) const {
    Work work{meter, visit, done, weight / static_cast<double>(offsets.size())};
    List all(anchors_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = static_cast<std::uint32_t>(i);
    }
    return descend(offsets, all, 0, slice, work);
  }

 private:
  using List = std::vector<std::uint32_t>;

  /// An anchor in bucket a passes only with offsets in the `window` buckets from -a - 1 on.
  struct Axis {
    std::uint64_t slope;
    std::size_t window;
  };

  struct Work {
    Meter& meter;
    const Visit& visit;
    FractionDone& done;
    double weight_of_offset;
    std::vector<BitBlock> rows = std::vector<BitBlock>(max_tables * buckets);
    Indices survivors{};
  };

  [[nodiscard]] static std::uint8_t bucket_of(std::uint64_t fraction) noexcept {
    return static_cast<std::uint8_t>(fraction >> 58U);
  }

  bool descend(std::span<const std::uint32_t> offsets, const List& anchors, std::size_t depth,
               Slice slice, Work& work) const {
    if (depth == axes_.size() ||
        (depth > 0 && (offsets.size() <= BitBlock::size || anchors.empty()))) {
      work.done.add(work.weight_of_offset * static_cast<double>(offsets.size()));
      return anchors.empty() || match_in_blocks(offsets, anchors, depth, work);
    }
    // Slabs of half a window prune best, unless that would leave blocks half empty.
    const auto slope = axes_[depth].slope;
    const auto window = axes_[depth].window;
    const std::size_t most =
        (std::min)(2 * buckets / window, offsets.size() / (BitBlock::size * 7 / 8) + 1);
    const std::size_t width = (buckets + most - 1) / most;
    List part, reaching;
    for (std::size_t first = slice.index * width; first < buckets; first += slice.count * width) {
      select(offsets, part,
             [&](std::uint32_t offset) { return bucket_of(slope * offset) - first < width; });
      select(anchors, reaching, [&](std::uint32_t anchor) {
        return (buckets_[anchor][depth] + first + width) % buckets < window + width - 1;
      });
      if (!work.meter.spend((offsets.size() + anchors.size()) / 64) ||
          !descend(part, reaching, depth + 1, {}, work)) {
        return false;
      }
    }
    return true;
  }

  /// As `std::copy_if`, with no branch to guess wrong.
  template <std::predicate<std::uint32_t> Keep>
  static void select(std::span<const std::uint32_t> from, List& to, Keep keep) {
    to.resize((std::min<std::size_t>)(from.size(), 4096) + 1);
    std::size_t count = 0;
    for (const std::uint32_t item : from) {
      to[count] = item;
      count += static_cast<std::size_t>(keep(item));
      if (count == to.size()) {
        to.resize(2 * count);
      }
    }
    to.resize(count);
  }

  bool match_in_blocks(std::span<const std::uint32_t> offsets, const List& anchors,
                       std::size_t depth, Work& work) const {
    for (std::size_t start = 0; start < offsets.size(); start += BitBlock::size) {
      const auto block = offsets.subspan(start, (std::min)(BitBlock::size, offsets.size() - start));
      const Indices axes = fill_tables(block, depth, work.rows);
      work.survivors.clear();
      dispatch_([this, &axes, &anchors, &work]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
        for (std::size_t i = 0; i < anchors.size(); ++i) {
          Survivors<K> survivors;
          const BitBlock* table = work.rows.data();
          for (const std::size_t axis : axes) {
            survivors.keep(table[buckets_[anchors[i]][axis]]);
            table += buckets;
          }
          survivors.list(i * BitBlock::size, work.survivors);
        }
      });
      for (const std::size_t pair : work.survivors) {
        const auto [low, z] = anchors_[anchors[pair / BitBlock::size]];
        if (!work.visit(low, z + block[pair % BitBlock::size])) {
          return false;
        }
      }
      if (!work.meter.spend(anchors.size() + work.survivors.size())) {
        return false;
      }
    }
    return true;
  }

  /// Returns the axes that it made tables for: enough, from `first` on, that few pairs pass.
  [[nodiscard]] Indices fill_tables(std::span<const std::uint32_t> block, std::size_t first,
                                    std::vector<BitBlock>& rows) const {
    Indices axes;
    for (double passing = BitBlock::size;
         passing > 0.05 && axes.size() < (std::min)(max_tables, axes_.size());) {
      BitBlock* const table = &rows[axes.size() * buckets];
      const auto [slope, window] = axes_[axes.emplace_back((first + axes.size()) % axes_.size())];
      std::array<BitBlock, buckets> in_bucket{};
      for (std::size_t j = 0; j < block.size(); ++j) {
        in_bucket[bucket_of(slope * block[j])].set(j);
      }
      // The window of anchor 63 starts at bucket 0, and it moves up as the anchor moves down.
      BitBlock row{};
      for (std::size_t bucket = 0; bucket < window; ++bucket) {
        row ^= in_bucket[bucket];
      }
      for (std::size_t start = 0; start < buckets; ++start) {
        table[buckets - 1 - start] = row;
        row ^= in_bucket[start];
        row ^= in_bucket[(start + window) % buckets];
      }
      passing *= static_cast<double>(window) / buckets;
    }
    return axes;
  }

  std::span<const JoinLists::Anchor> anchors_;
  simd::Dispatcher<> dispatch_;
  std::vector<Axis> axes_;
  /// By anchor, and then by axis.
  std::vector<std::array<std::uint8_t, max_axes>> buckets_;
};

}  // namespace gridwit::lcg::detail
