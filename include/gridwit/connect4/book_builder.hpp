// Builds opening books. It solves the positions of the last ply, and the earlier plies follow by
// minimax. Every score goes to a journal at once, so a build that is killed loses nothing.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <gridwit/connect4/book_file.hpp>
#include <gridwit/connect4/detail/book/archive.hpp>
#include <gridwit/connect4/detail/book/build.hpp>
#include <gridwit/connect4/detail/book/openings.hpp>
#include <gridwit/connect4/detail/book/quiet.hpp>
#include <gridwit/core/limits.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace gridwit::connect4 {

struct BookOptions {
  /// The book gets every position with at most this many discs.
  int plies = 0;
  /// It then gets this many later ones: the quietest, which are the dearest to search.
  std::size_t deeper = 0;
  /// Solves only this part, from 1, of so many. `merge_books` joins them.
  int part = 1;
  int parts = 1;
  /// Memory, besides the solver's table, for what the searches have in common.
  std::size_t archive_mib = 256;
  /// Work and progress count the positions solved.
  Limits limits{};
  OnProgress on_progress{};
};

struct BuiltBook {
  Book book;
  /// The book has every position with at most this many discs; -1 if it lacks even the first.
  int plies = -1;
  /// False if a limit stopped the build.
  bool complete = true;
};

namespace detail {

inline void check(const BookOptions& options, Size size) {
  const int most = max_book_ply(size.width);
  if (options.plies < 0 || (std::min)(options.plies, size.area()) > most) {
    refuse("a book for ", size, " has from 0 to ", most, " plies, not ", options.plies);
  }
  if (options.part < 1 || options.part > options.parts) {
    refuse("there is no part ", options.part, " of ", options.parts);
  }
  if (!can_follow(options.deeper, size.width)) {
    refuse(options.deeper, " deeper positions are too many for a book");
  }
}

/// The positions to solve, in stages. The book is written after each.
template <Geometry G>
[[nodiscard]] std::vector<std::vector<BookKey>> plan(const BookOptions& options,
                                                     const G& geometry) {
  // A ply gives nothing to those before it until it is whole. So a build in one part first solves
  // every fourth ply, which costs little beside the next, and leaves a book if it is stopped.
  constexpr std::size_t stride = 4;
  const std::vector<std::vector<BookKey>> plies = openings(options.plies, geometry);
  const std::size_t last = plies.size() - 1;
  std::vector<std::vector<BookKey>> stages;
  for (std::size_t ply = options.parts == 1 ? last % stride : last; ply <= last; ply += stride) {
    stages.push_back(in_solving_order(plies[ply], geometry));
  }
  stages.push_back(quietest_after(plies[last], options.deeper, geometry));
  // A part is one run of each stage, as neighbours share proofs.
  for (std::vector<BookKey>& keys : stages) {
    const auto end_of = [&](std::int64_t part) {
      return keys.begin() + static_cast<std::ptrdiff_t>(std::ssize(keys) * part / options.parts);
    };
    keys = std::vector(end_of(options.part - 1), end_of(options.part));
  }
  return stages;
}

}  // namespace detail

/// Builds the book at `path` with a `BasicSolver` or an `AnySolver` of that geometry. It keeps what
/// the file and its journal, `path` + ".journal", hold already, so a second call resumes or extends
/// the first. Throws `InputError` if an option is out of range, the solver plays another game, the
/// file cannot be written, or it exists and `load_book` refuses it.
template <Geometry G, class ASolver>
requires requires(ASolver& solver, const BasicPosition<G>& position) {
  { solver.solve(position, Limits{}) } -> std::same_as<Solution>;
}
BuiltBook build_book(const std::filesystem::path& path, const G& geometry, ASolver& solver,
                     const BookOptions& options) {
  detail::check(options, size_of(geometry));
  if constexpr (std::derived_from<ASolver, BasicSolver<G>>) {
    detail::Archives::check_game(solver, geometry);
  }
  detail::Build<G> build(path, geometry);
  const auto stages = detail::plan(options, geometry);
  const auto unsolved = [&] {
    std::uint64_t count = 0;
    for (const auto& keys : stages) {
      count += build.count_unknown(keys);
    }
    return count;
  };
  detail::Archives::attach(solver, options.archive_mib);
  const auto detach = [](ASolver* owner) { detail::Archives::attach(*owner, 0); };
  const std::unique_ptr<ASolver, decltype(detach)> attached(&solver, detach);
  auto saved = build.save();
  detail::Budget budget(options.limits, options.on_progress, unsolved());
  for (const auto& keys : stages) {
    if (build.count_unknown(keys) > 0 && !budget.stopped()) {
      build.solve(keys, solver, budget);
      saved = build.save();
    }
  }
  return {std::move(saved.first), saved.second, unsolved() == 0};
}

/// Adds the books at `parts`, and their journals, to the one at `path`, which need not exist.
/// Throws `InputError` if `load_book` refuses one, two disagree, or `path` cannot be written.
template <Geometry G>
BuiltBook merge_books(const std::filesystem::path& path, const G& geometry,
                      const std::vector<std::filesystem::path>& parts) {
  detail::Build<G> build(path, geometry);
  for (const std::filesystem::path& part : parts) {
    build.take_in(part);
  }
  auto [book, plies] = build.save();
  return {std::move(book), plies};
}

}  // namespace gridwit::connect4
