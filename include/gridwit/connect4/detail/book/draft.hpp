// A book in the making: scores in a hash map, which can be added to.
#pragma once

#include <algorithm>
#include <climits>
#include <gridwit/connect4/book.hpp>
#include <gridwit/connect4/detail/book/openings.hpp>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
class Draft {
 public:
  explicit Draft(const G& geometry) : geometry_(geometry) {}

  [[nodiscard]] bool holds(BookKey key) const { return scores_.contains(key); }

  /// Says whether the entry agrees with what was there.
  bool add(const BookEntry& entry) {
    deepest_ = (std::max)(deepest_, ply_of(entry.key, geometry_.width()));
    return scores_.emplace(entry.key, entry.score).first->second == entry.score;
  }

  /// Adds the scores that follow by minimax from later ones, a ply at a time. Gives the ply up to
  /// which no position is missing, or -1.
  int back_up() {
    const auto known = [&](BookKey key) {
      return holds(key) || score_of(position_of(key, geometry_));
    };
    std::vector<BookKey> keys{book_key(BasicPosition<G>(geometry_))};
    int whole = -1;
    // A ply with more positions than the draft is not worth going through.
    for (int ply = 0; keys.size() <= scores_.size(); ++ply) {
      if (std::ranges::count_if(keys, known) == std::ssize(keys) && whole == ply - 1) {
        whole = ply;
      }
      if (ply >= deepest_ || !can_follow(keys.size(), geometry_.width())) {
        break;
      }
      keys = successors(keys, geometry_);
    }
    return whole;
  }

  [[nodiscard]] Book book() const {
    std::vector<BookEntry> entries;
    entries.reserve(scores_.size());
    for (const auto& [key, score] : scores_) {
      entries.push_back({key, score});
    }
    std::ranges::sort(entries, {}, &BookEntry::key);
    return Book(BookContents::of(BookRules::of(geometry_), entries));
  }

 private:
  std::optional<int> score_of(const BasicPosition<G>& position) {
    if (position.is_over()) {
      return final_score(position);
    }
    if (position.ply() > deepest_) {
      return std::nullopt;
    }
    const BookKey key = book_key(position);
    if (const auto found = scores_.find(key); found != scores_.end()) {
      return found->second;
    }
    int best = INT_MIN;
    for (const Column column : position.legal_moves()) {
      const auto reply = score_of(position.after(column));
      if (!reply) {
        return std::nullopt;
      }
      best = (std::max)(best, -*reply);
    }
    return scores_[key] = best;
  }

  G geometry_;
  std::unordered_map<BookKey, int> scores_;
  int deepest_ = 0;
};

}  // namespace gridwit::connect4::detail
