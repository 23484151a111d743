// The fastest solver and the strongest engine for a size that is known only at run time. Each picks
// one of five versions of the search when it is made, and then costs one virtual call a position:
//
//   7x6, 9x7, 9x8                FixedGeometry          with that size's learned network
//   width * (height + 1) <= 64   DynamicGeometry<64>    one word to a board
//   any other                    DynamicGeometry<128>   two words
//
// With `any_line` they take these for lines of four, and a sixth for every other length.
//
// A file that makes an `AnySolver` or an `AnyEngine` compiles them all, so connect4.hpp leaves this
// header out. A file that only calls one compiles none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/any_line.hpp>
#include <gridwit/connect4/book.hpp>
#include <gridwit/connect4/detail/book/archive.hpp>
#include <gridwit/connect4/engine.hpp>
#include <gridwit/connect4/network.hpp>
#include <gridwit/connect4/solver.hpp>
#include <gridwit/connect4/weights/7x6.hpp>
#include <gridwit/connect4/weights/9x7.hpp>
#include <gridwit/connect4/weights/9x8.hpp>
#include <gridwit/connect4/weights/9x8_large.hpp>
#include <gridwit/core/error.hpp>
#include <limits>
#include <memory>
#include <type_traits>

namespace gridwit::connect4 {
namespace detail {

/// Calls `work` with the fastest geometry of the same size as `geometry`.
template <int Line, class Work>
auto with_fastest_geometry(const DynamicGeometry<128, Line>& geometry, const Work& work) {
  using OneWord = DynamicGeometry<64, Line>;
  const Size size = size_of(geometry);
  if constexpr (Line == 4) {
    if (size == Size{7, 6}) return work(FixedGeometry<7, 6>{});
    if (size == Size{9, 7}) return work(FixedGeometry<9, 7>{});
    if (size == Size{9, 8}) return work(FixedGeometry<9, 8>{});
  }
  return OneWord::supports(size) ? work(OneWord(size)) : work(geometry);
}

template <class Work>
auto with_fastest_geometry(const DynamicGeometry<128, any_line>& geometry, const Work& work) {
  return geometry.line == 4 ? with_fastest_geometry(DynamicGeometry<128>(size_of(geometry)), work)
                            : work(geometry);
}

template <class G, NetworkSize S = NetworkSize::standard>
concept HasWeights = requires {
  Weights<G, S>::letters;
};

template <class G>
using BestNetwork =
    Network<G, HasWeights<G, NetworkSize::large> ? NetworkSize::large : NetworkSize::standard>;

/// The same position in another geometry. Geometries of one size lay their bits out alike, so only
/// the number of words can differ. Throws `InputError` if the sizes or the lines differ.
template <Geometry To, Geometry From>
[[nodiscard]] BasicPosition<To> position_in(const To& geometry,
                                            const BasicPosition<From>& position) {
  if (position.size() != size_of(geometry)) {
    refuse("the position is ", position.size(), ", not ", size_of(geometry));
  }
  if (position.geometry().line != geometry.line) {
    refuse("the position is for lines of ", position.geometry().line, ", not ", geometry.line);
  }
  const auto convert = [](const typename From::Board& board) {
    typename To::Board::Words words{};
    std::copy_n(board.words().begin(), (std::min)(words.size(), board.words().size()),
                words.begin());
    return typename To::Board(words);
  };
  return {convert(position.mover()), convert(position.occupied()), geometry};
}

}  // namespace detail

/// Has the calls of `BasicSolver<DynamicGeometry<128, Line>>` but for `set_guide`, and gives the
/// same scores. Each throws `InputError` if the position is of another size.
template <int Line = 4>
class AnySolver {
  using Position = BasicPosition<DynamicGeometry<128, Line>>;

 public:
  /// Throws `InputError` if the table cannot be allocated or the thread count is out of range.
  AnySolver(const SolverOptions& options, const DynamicGeometry<128, Line>& geometry);

  [[nodiscard]] int solve(const Position& position) { return solve(position, {}).bounds.lower; }

  [[nodiscard]] Solution solve(const Position& position, const Limits& limits,
                               Precision precision = Precision::strong) {
    return chosen_->solve(position, limits, precision);
  }
  [[nodiscard]] Solution solve(const Position& position, const Limits& limits, Bounds window) {
    return chosen_->solve(position, limits, window);
  }
  [[nodiscard]] Analysis analyse(const Position& position, const Limits& limits = {},
                                 Precision precision = Precision::strong) {
    return chosen_->analyse(position, limits, precision);
  }
  [[nodiscard]] BestLine best_line(const Position& position, const Limits& limits = {},
                                   int max_length = (std::numeric_limits<int>::max)()) {
    return chosen_->best_line(position, limits, max_length);
  }
  void set_book(const Book& book) { chosen_->set_book(book); }
  void clear() noexcept { chosen_->clear(); }

 private:
  friend struct detail::Archives;

  struct Interface {
    virtual ~Interface() = default;
    virtual Solution solve(const Position&, const Limits&, Precision) = 0;
    virtual Solution solve(const Position&, const Limits&, Bounds window) = 0;
    virtual Analysis analyse(const Position&, const Limits&, Precision) = 0;
    virtual BestLine best_line(const Position&, const Limits&, int max_length) = 0;
    virtual void set_book(const Book&) = 0;
    virtual void attach_archive(std::size_t mebibytes) = 0;
    virtual void clear() noexcept = 0;
  };

  template <Geometry G>
  class Adapter final : public Interface {
   public:
    Adapter(const SolverOptions& options, const G& geometry)
        : geometry_(geometry), solver_(options, geometry) {
      if constexpr (detail::HasWeights<G>)
        solver_.set_guide(detail::BestNetwork<G>(geometry, options.kernel));
    }

    Solution solve(const Position& position, const Limits& limits, Precision precision) override {
      return solver_.solve(detail::position_in(geometry_, position), limits, precision);
    }
    Solution solve(const Position& position, const Limits& limits, Bounds window) override {
      return solver_.solve(detail::position_in(geometry_, position), limits, window);
    }
    Analysis analyse(const Position& position, const Limits& limits, Precision precision) override {
      return solver_.analyse(detail::position_in(geometry_, position), limits, precision);
    }
    BestLine best_line(const Position& position, const Limits& limits, int max_length) override {
      return solver_.best_line(detail::position_in(geometry_, position), limits, max_length);
    }
    void set_book(const Book& book) override { solver_.set_book(book); }
    void attach_archive(std::size_t mebibytes) override {
      detail::Archives::attach(solver_, mebibytes);
    }
    void clear() noexcept override { solver_.clear(); }

   private:
    G geometry_;
    BasicSolver<G> solver_;
  };

  std::unique_ptr<Interface> chosen_;
};

/// Has the calls of `BasicEngine<DynamicGeometry<128, Line>>`. Where the size has a learned network
/// it plays by that, the large one on 9x8, and elsewhere by `ThreatEvaluation`.
template <int Line = 4>
class AnyEngine {
  using Position = BasicPosition<DynamicGeometry<128, Line>>;

 public:
  /// Throws `InputError` if an option is out of range or the table cannot be allocated.
  AnyEngine(const EngineOptions& options, const DynamicGeometry<128, Line>& geometry);

  /// Throws `InputError` if the game is over, or the position is of another size.
  [[nodiscard]] Reply search(const Position& position, const Limits& limits = {}) {
    return chosen_->search(position, limits);
  }
  void set_book(const Book& book) { chosen_->set_book(book); }
  void clear() noexcept { chosen_->clear(); }

 private:
  struct Interface {
    virtual ~Interface() = default;
    virtual Reply search(const Position&, const Limits&) = 0;
    virtual void set_book(const Book&) = 0;
    virtual void clear() noexcept = 0;
  };

  template <Geometry G>
  class Adapter final : public Interface {
   public:
    Adapter(const EngineOptions& options, const G& geometry)
        : geometry_(geometry), engine_(options, geometry) {}

    Reply search(const Position& position, const Limits& limits) override {
      return engine_.search(detail::position_in(geometry_, position), limits);
    }
    void set_book(const Book& book) override { engine_.set_book(book); }
    void clear() noexcept override { engine_.clear(); }

   private:
    using Strongest =
        std::conditional_t<detail::HasWeights<G>, detail::BestNetwork<G>, ThreatEvaluation<G>>;

    G geometry_;
    BasicEngine<G, Strongest> engine_;
  };

  std::unique_ptr<Interface> chosen_;
};

// The constructors stand outside their classes so that they are not inline. A program can then
// compile the searches once, and declare `extern template class AnyEngine<>;` everywhere else.

template <int Line>
AnySolver<Line>::AnySolver(const SolverOptions& options, const DynamicGeometry<128, Line>& geometry)
    : chosen_(detail::with_fastest_geometry(
          geometry, [&]<class G>(const G& fastest) -> std::unique_ptr<Interface> {
            return std::make_unique<Adapter<G>>(options, fastest);
          })) {}

template <int Line>
AnyEngine<Line>::AnyEngine(const EngineOptions& options, const DynamicGeometry<128, Line>& geometry)
    : chosen_(detail::with_fastest_geometry(
          geometry, [&]<class G>(const G& fastest) -> std::unique_ptr<Interface> {
            return std::make_unique<Adapter<G>>(options, fastest);
          })) {}

}  // namespace gridwit::connect4
