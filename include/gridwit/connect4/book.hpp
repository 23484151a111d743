// An opening book: the exact scores of early positions, for one size of board and length of line.
// Give one to a solver or an engine with `set_book`. books/7x6.hpp holds a ready one,
// book_file.hpp reads and writes them, and book_builder.hpp makes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/book/blocks.hpp>
#include <gridwit/connect4/detail/book/key.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/core/error.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace gridwit::connect4 {

class Book;

namespace detail {

/// The game that a book is for.
struct BookRules {
  Size size;
  int line = 4;

  template <Geometry G>
  [[nodiscard]] static constexpr BookRules of(const G& geometry) noexcept {
    return {size_of(geometry), geometry.line};
  }

  friend constexpr bool operator==(const BookRules&, const BookRules&) = default;
};

/// The error for taking `what`, which is for `actual`, in a game with the `wanted` rules.
[[nodiscard]] inline std::optional<InputError> mismatch(const std::string& what, BookRules actual,
                                                        BookRules wanted) {
  if (actual.size != wanted.size) {
    return input_error(what, " is for ", actual.size, ", not ", wanted.size);
  }
  if (actual.line != wanted.line) {
    return input_error(what, " is for lines of ", actual.line, ", not ", wanted.line);
  }
  return std::nullopt;
}

struct BookContents {
  BookRules rules;
  std::size_t positions = 0;
  std::span<const Block> blocks;
  /// Owns the blocks, unless they are a header's.
  std::shared_ptr<const std::vector<Block>> storage{};

  /// Precondition: the keys ascend.
  [[nodiscard]] static BookContents of(BookRules rules, std::span<const BookEntry> entries) {
    auto storage = std::make_shared<const std::vector<Block>>(pack(entries));
    return {rules, entries.size(), *storage, storage};
  }
};

inline const BookContents& contents_of(const Book& book) noexcept;

}  // namespace detail

/// It never changes, so copies are cheap and threads may share it.
class Book {
 public:
  explicit Book(detail::BookContents contents) noexcept : contents_(std::move(contents)) {}

  [[nodiscard]] Size size() const noexcept { return contents_.rules.size; }
  [[nodiscard]] int line() const noexcept { return contents_.rules.line; }
  /// How many it holds. A position and its mirror image count as one.
  [[nodiscard]] std::size_t positions() const noexcept { return contents_.positions; }

  /// The exact score, if the book holds `position`. O(log positions).
  template <Geometry G>
  [[nodiscard]] std::optional<int> find(const BasicPosition<G>& position) const noexcept {
    if (detail::BookRules::of(position.geometry()) != contents_.rules ||
        position.ply() > detail::max_book_ply(size().width)) {
      return std::nullopt;
    }
    return detail::find_score(contents_.blocks, detail::book_key(position));
  }

 private:
  friend const detail::BookContents& detail::contents_of(const Book& book) noexcept;

  detail::BookContents contents_;
};

namespace detail {

inline const BookContents& contents_of(const Book& book) noexcept { return book.contents_; }

[[nodiscard]] inline int deepest_ply_in(const Book& book) {
  const auto blocks = contents_of(book).blocks;
  const auto last = unpack(blocks.last(blocks.empty() ? 0 : 1));
  return last.empty() ? -1 : ply_of(last.back().key, book.size().width);
}

/// What a solver's `set_book` keeps. Only this header holds the code, so a program without a book
/// compiles none of it.
template <class G>
class BookLookup {
  using Board = typename G::Board;

 public:
  /// Throws `InputError` if the book is for another game.
  BookLookup(Book book, const G& geometry)
      : book_(std::move(book)), deepest_ply_(deepest_ply_in(book_)) {
    if (const auto error =
            mismatch("the book", contents_of(book_).rules, BookRules::of(geometry))) {
      raise(*error);
    }
  }

  [[nodiscard]] int deepest_ply() const noexcept { return deepest_ply_; }

  /// A position that is missing may still have moves that are not.
  Board operator()(const BasicPosition<G>& position, Bounds& bounds, Board& moves) const {
    Board best;
    if (position.ply() > deepest_ply_) {
      return best;
    }
    if (const auto score = book_.find(position)) {
      bounds = {*score, *score};
    }
    // Of moves that are as good, the most central comes last.
    for (int n = position.size().width; n-- > 0;) {
      const Column column = nth_from_centre(position.size().width, n);
      const Board move = moves & cells_of(position.geometry(), column);
      if (const auto reply = move.any() ? book_.find(position.after(column)) : std::nullopt) {
        best = -*reply >= bounds.lower ? move : best;
        bounds.lower = std::clamp(-*reply, bounds.lower, bounds.upper);
        moves ^= move;
      }
    }
    bounds.upper = moves.any() ? bounds.upper : bounds.lower;
    return best;
  }

 private:
  Book book_;
  int deepest_ply_;
};

}  // namespace detail
}  // namespace gridwit::connect4
