// The rules of a `Game` that two positions with one key can break: they must be one position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/check/position.hpp>
#include <map>
#include <memory>
#include <utility>

namespace gridwit::search::detail {

/// The first position that was met with each key, for as many as 64 MiB hold.
template <Game G>
class Transpositions {
 public:
  /// Compares `game` with the earlier position of its key, if there is one. `path` leads to `game`,
  /// and may grow afterwards.
  [[nodiscard]] Finding check(const G& game, const Snapshot<G>& seen,
                              const std::shared_ptr<Path<G>>& path, Random& random) {
    const auto found = first_.find(seen.key);
    if (found == first_.end()) {
      if (first_.size() < capacity) {
        first_.emplace(seen.key, Visit{game, path, path->size()});
      }
      return std::nullopt;
    }
    Visit& earlier = found->second;
    const Snapshot then(earlier.game);
    if (seen.mover != then.mover) {
      return breach("the key tells whose turn it is", "the position ", earlier.place(),
                    " has the same key and the other mover");
    }
    if (const auto member = seen.difference_from(then); !member.empty()) {
      return breach(rule, "the position ", earlier.place(), " has the same key, but ", member,
                    " differs");
    }
    if (earlier.futures_tried++ >= futures_to_try) {
      return std::nullopt;
    }
    Path<G> past = *path;
    Finding finding = check_future(game, earlier, *path, random);
    *path = std::move(past);
    return finding;
  }

 private:
  struct Visit {
    G game;
    std::shared_ptr<const Path<G>> whole_game;
    std::size_t ply = 0;
    std::uint64_t futures_tried = 0;

    [[nodiscard]] std::string place() const {
      const auto start = whole_game->begin();
      return detail::place_after(Path<G>(start, start + static_cast<std::ptrdiff_t>(ply)));
    }
  };

  static constexpr std::string_view rule = "equal keys mean equal positions";
  static constexpr std::size_t map_node_bytes = 64;
  static constexpr std::size_t capacity = (64U << 20U) / (sizeof(Visit) + map_node_bytes);
  static constexpr std::uint64_t futures_to_try = 8;
  static constexpr std::size_t future_plies = 200;

  /// What the key leaves out may not show until later, so both play on by the same random moves.
  /// They are added to `path` too, which then leads to any position that throws.
  static Finding check_future(G game, const Visit& earlier, Path<G>& path, Random& random) {
    G twin = earlier.game;
    Path<G> future;
    for (Snapshot seen(game); !seen.moves.empty() && future.size() < future_plies;) {
      future.push_back(seen.step(random.below(seen.moves.size())));
      path.push_back(future.back());
      game.play(future.back().move);
      twin.play(future.back().move);
      seen = Snapshot(game);
      if (const auto member = seen.difference_from(Snapshot(twin)); !member.empty()) {
        return breach(rule, "the position ", earlier.place(), " has the same key, but ", member,
                      " differs ", detail::place_after(future), " from each");
      }
    }
    return std::nullopt;
  }

  std::map<typename Snapshot<G>::Key, Visit> first_;
};

}  // namespace gridwit::search::detail
