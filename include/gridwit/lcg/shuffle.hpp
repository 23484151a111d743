// A shuffle, run forward and backward. Each kind is a series of swaps, and the order that comes out
// gives away every one: the last swap that touches a place decides what stays there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/lcg/problem.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::lcg {

enum class Shuffle {
  /// `std::shuffle` for the C++ engines. Elsewhere item i - 1 is swapped with item `bounded(i)`,
  /// for i from the size down to 2, as in Java's `Collections.shuffle` and Perl's `List::Util`.
  platform,
  /// The same with `mod(i)`, as C programs write it.
  by_mod,
};

/// The most items in a shuffle. libstdc++ changes its method a little further on.
inline constexpr std::size_t max_shuffle = 40'000;

namespace detail {

/// `place` is swapped with one of the `count` places from `first` on.
struct Swap {
  std::size_t place, first, count;
  /// Whether one draw chooses for both this swap and the next: the quotient and the remainder of
  /// its value by the next one's count.
  bool shares_draw = false;
};

[[nodiscard]] inline std::vector<Swap> swaps_of(Platform platform, Shuffle kind, std::size_t size) {
  std::vector<Swap> swaps;
  for (std::size_t i = 1; i < size; ++i) {
    if (kind == Shuffle::platform && platform == Platform::libstdcxx) {
      swaps.push_back({i, 0, i + 1, (size - i) % 2 == 0});
    } else if (kind == Shuffle::platform && platform == Platform::libcxx) {
      swaps.push_back({i - 1, i - 1, size - i + 1});
    } else {
      swaps.push_back({size - i, 0, size - i + 1});
    }
  }
  return swaps;
}

[[nodiscard]] inline Draw draw_among(std::size_t count, Shuffle kind) {
  return kind == Shuffle::by_mod ? mod(count) : bounded(count);
}

/// An order of 0 to n - 1, with the place of each item.
struct Arrangement {
  std::vector<std::size_t> items, places;

  explicit Arrangement(std::size_t size) : items(size) {
    std::iota(items.begin(), items.end(), std::size_t{0});
    places = items;
  }

  void swap(std::size_t one, std::size_t other) {
    std::swap(places[items[one]], places[items[other]]);
    std::swap(items[one], items[other]);
  }
};

/// What each swap chose, counting from its `first`. Precondition: `order` has each of 0 to n - 1.
[[nodiscard]] inline std::vector<std::size_t> choices_of(std::span<const Swap> swaps,
                                                         std::span<const std::size_t> order) {
  std::vector<std::size_t> choices(swaps.size());
  Arrangement now(order.size());
  if (swaps.size() > 1 && swaps[0].count < swaps[1].count) {
    // Item i stays put until its own swap, so that is undone first, from the end.
    for (std::size_t place = 0; place < order.size(); ++place) {
      now.swap(place, now.places[order[place]]);
    }
    for (std::size_t i = swaps.size(); i-- > 0;) {
      choices[i] = now.places[swaps[i].place];
      now.swap(swaps[i].place, choices[i]);
    }
    return choices;
  }
  // Each swap settles its own place for good.
  for (std::size_t i = 0; i < swaps.size(); ++i) {
    choices[i] = now.places[order[swaps[i].place]] - swaps[i].first;
    now.swap(swaps[i].place, swaps[i].first + choices[i]);
  }
  return choices;
}

}  // namespace detail

/// The order in which a shuffle leaves the items 0 to `size` - 1. O(size).
/// Throws `InputError` past `max_shuffle`.
[[nodiscard]] inline std::vector<std::size_t> shuffled(Stream& stream, std::size_t size,
                                                       Shuffle kind = Shuffle::platform) {
  if (size > max_shuffle) {
    gridwit::detail::refuse("a shuffle has at most ", max_shuffle, " items");
  }
  const std::vector<detail::Swap> swaps = detail::swaps_of(stream.generator().platform, kind, size);
  detail::Arrangement now(size);
  for (std::size_t i = 0; i < swaps.size(); ++i) {
    const std::size_t next_count = swaps[i].shares_draw ? swaps[i + 1].count : 1;
    const auto value =
        stream.next(detail::draw_among(swaps[i].count * next_count, kind)).as<std::size_t>();
    now.swap(swaps[i].place, swaps[i].first + value / next_count);
    if (swaps[i].shares_draw) {
      now.swap(swaps[++i].place, value % next_count);
    }
  }
  return now.items;
}

/// As `saw_shuffle`, but it returns the error. Otherwise it returns the new `draw_count()`.
inline Expected<std::size_t> try_saw_shuffle(Problem& problem, std::span<const std::size_t> order,
                                             Shuffle kind = Shuffle::platform) {
  using gridwit::detail::input_error;
  if (order.size() > max_shuffle) {
    return input_error("a shuffle has at most ", max_shuffle, " items");
  }
  std::vector<char> seen(order.size());
  for (const std::size_t item : order) {
    if (item >= order.size() || std::exchange(seen[item], 1) != 0) {
      return input_error("a shuffle of ", order.size(),
                         " items must have each of them once, counting from 0 or, in text, from 1");
    }
  }
  const auto swaps = detail::swaps_of(problem.generator().platform, kind, order.size());
  const std::vector<std::size_t> choices = detail::choices_of(swaps, order);
  for (std::size_t i = 0; i < swaps.size(); ++i) {
    std::size_t count = swaps[i].count, value = choices[i];
    if (swaps[i].shares_draw) {
      ++i;
      count *= swaps[i].count;
      value = value * swaps[i].count + choices[i];
    }
    if (auto added = problem.try_saw(detail::draw_among(count, kind), value); !added) {
      return added;
    }
  }
  return problem.draw_count();
}

/// The items 0 to n - 1 were shuffled next, and came out in this order. O(n).
/// Throws `InputError` unless it has each of them once.
inline Problem& saw_shuffle(Problem& problem, std::span<const std::size_t> order,
                            Shuffle kind = Shuffle::platform) {
  static_cast<void>(try_saw_shuffle(problem, order, kind).value());
  return problem;
}

}  // namespace gridwit::lcg
