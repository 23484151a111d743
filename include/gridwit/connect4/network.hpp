// The learned evaluation: a small integer network. It keeps the sums of its first layer, and from
// one position to the next changes only what differs.
//
// Include `weights/9x8.hpp`, `weights/9x7.hpp` or `weights/7x6.hpp`, and use `LearnedEngine` or
// `LearnedSolver`. Or include `weights/9x8_large.hpp`, and use `LargeLearnedEngine`.
#pragma once

#include <cstddef>
#include <gridwit/connect4/detail/network/forward.hpp>
#include <gridwit/connect4/engine.hpp>
#include <gridwit/connect4/solver.hpp>
#include <memory>
#include <string_view>

namespace gridwit::connect4 {

/// The units of the first layer. A large network plays better, and has twice the weights.
enum class NetworkSize : std::size_t { standard = 64, large = 128 };

/// A header that the trainer wrote sets this for its size.
template <Geometry G, NetworkSize = NetworkSize::standard>
struct Weights;

template <Geometry G, NetworkSize S = NetworkSize::standard>
class Network {
  static constexpr auto units = static_cast<std::size_t>(S);

 public:
  /// `letters` is the trainer's text. Throws `InputError` if that is not for this size.
  Network(const G& geometry, std::string_view letters, Kernel kernel = best_kernel())
      : geometry_(geometry),
        dispatch_(kernel),
        layers_(std::make_shared<const detail::Layers<units>>(geometry, letters)),
        last_{layers_->biases} {}

  /// With the weights of the header that is included for this size.
  explicit Network(const G& geometry = {}, Kernel kernel = best_kernel())
      : Network(geometry, Weights<G, S>::letters, kernel) {}

  /// A hundred times the log-odds that the mover wins, with a draw as half a win.
  [[nodiscard]] int operator()(const Situation<G>& node) noexcept {
    const auto pass = [this, &node]<Kernel K>(detail::simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      return detail::forward<K>(geometry_, *layers_, last_, node);
    };
    return dispatch_(pass) / (detail::output_scale / 100);
  }

 private:
  [[no_unique_address]] G geometry_;
  detail::simd::Dispatcher<> dispatch_;
  std::shared_ptr<const detail::Layers<units>> layers_;
  detail::Accumulator<G, units> last_;
};

template <int Width, int Height, int Line = 4>
using LearnedEngine =
    BasicEngine<FixedGeometry<Width, Height, Line>, Network<FixedGeometry<Width, Height, Line>>>;

template <int Width, int Height, int Line = 4>
using LargeLearnedEngine =
    BasicEngine<FixedGeometry<Width, Height, Line>,
                Network<FixedGeometry<Width, Height, Line>, NetworkSize::large>>;

/// A `Solver` that has the network as its guide, and so searches less early in a game.
template <int Width, int Height, int Line = 4>
class LearnedSolver : public Solver<Width, Height, Line> {
 public:
  explicit LearnedSolver(const SolverOptions& options = {}) : Solver<Width, Height, Line>(options) {
    this->set_guide(Network<FixedGeometry<Width, Height, Line>>({}, options.kernel));
  }
};

}  // namespace gridwit::connect4
