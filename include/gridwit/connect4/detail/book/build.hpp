// One run of the builder: the file, its journal, and the solver at work on them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <gridwit/connect4/book_file.hpp>
#include <gridwit/connect4/detail/book/draft.hpp>
#include <gridwit/connect4/detail/book/journal.hpp>
#include <gridwit/detail/budget.hpp>
#include <span>
#include <string>
#include <system_error>
#include <utility>

namespace gridwit::connect4::detail {

template <Geometry G>
class Build {
 public:
  /// Takes in what earlier runs left at `path`.
  Build(std::filesystem::path path, const G& geometry)
      : path_(std::move(path)),
        geometry_(geometry),
        journal_(path_, BookRules::of(geometry)),
        draft_(geometry) {
    take_in_own_files();
  }

  void take_in(const std::filesystem::path& path) {
    take_in_book(path);
    take_in_journal(path);
  }

  [[nodiscard]] std::size_t count_unknown(std::span<const BookKey> keys) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        keys, [&](BookKey key) { return !draft_.holds(book_key(position_of(key, geometry_))); }));
  }

  /// Solves those of `keys` that are not yet known. Each is a step of `budget`.
  template <class Solver>
  void solve(std::span<const BookKey> keys, Solver& solver, Budget& budget) {
    for (const BookKey key : keys) {
      const BasicPosition<G> position = position_of(key, geometry_);
      if (draft_.holds(book_key(position))) {
        continue;
      }
      if (!budget.spend(0)) {
        return;
      }
      Limits limits = budget.rest();
      limits.work.reset();
      if (const Bounds bounds = solver.solve(position, limits).bounds; bounds.exact()) {
        const BookEntry entry{book_key(position), bounds.lower};
        journal_.append(entry);
        draft_.add(entry);
        budget.spend(1);
      }
    }
  }

  /// Writes the book. Gives it, and the ply up to which it has every position.
  std::pair<Book, int> save() {
    take_in_own_files();  // Another process may have written to them.
    const int plies = draft_.back_up();
    Book book = draft_.book();
    replace_file(to_string(book));
    journal_.remove();
    return {std::move(book), plies};
  }

 private:
  void take_in_own_files() {
    // An empty file, as `mktemp` leaves, is as good as none.
    std::error_code ignored;
    if (std::filesystem::exists(path_, ignored) &&
        std::filesystem::file_size(path_, ignored) != 0) {
      take_in_book(path_);
    }
    take_in_journal(path_);
  }

  void take_in_book(const std::filesystem::path& path) {
    add(unpack(contents_of(load_book(path, geometry_)).blocks), "the book " + name_of_file(path));
  }

  void take_in_journal(const std::filesystem::path& path) {
    add(Journal(path, BookRules::of(geometry_)).read(), "the journal of " + name_of_file(path));
  }

  void add(std::span<const BookEntry> entries, const std::string& source) {
    for (const BookEntry& entry : entries) {
      if (!draft_.add(entry)) {
        refuse(source, " disagrees with another on the score of a position");
      }
    }
  }

  // In one step, so that a kill leaves the old book or the new.
  void replace_file(const std::string& text) const {
    std::error_code error;
    const auto target = std::filesystem::weakly_canonical(path_, error);  // behind any link
    const auto draft = std::filesystem::path(target) += ".draft";
    std::ofstream file(draft, std::ios::binary);
    file << text;
    file.close();
    if (file && !error) {
      std::filesystem::rename(draft, target, error);
    }
    if (!file || error) {
      std::filesystem::remove(draft, error);
      refuse("cannot write ", name_of_file(path_));
    }
  }

  std::filesystem::path path_;
  G geometry_;
  Journal journal_;
  Draft<G> draft_;
};

}  // namespace gridwit::connect4::detail
