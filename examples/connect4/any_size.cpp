#include "connect4/any_size.hpp"

#include <gridwit/connect4/engine.hpp>
#include <gridwit/connect4/weights/7x6.hpp>
#include <gridwit/connect4/weights/9x7.hpp>
#include <gridwit/connect4/weights/9x8.hpp>

namespace four {
namespace {

/// Calls `work` with the fastest geometry that we have for the size.
template <class Work>
auto with_geometry(const AnyGeometry& any, const Work& work) {
  using connect4::FixedGeometry;
  using OneWord = connect4::DynamicGeometry<64>;
  const gridwit::Size size = size_of(any);
  if (size == gridwit::Size{7, 6}) return work(FixedGeometry<7, 6>{});
  if (size == gridwit::Size{9, 7}) return work(FixedGeometry<9, 7>{});
  if (size == gridwit::Size{9, 8}) return work(FixedGeometry<9, 8>{});
  return OneWord::supports(size) ? work(OneWord(size)) : work(any);
}

template <connect4::Geometry G>
class SolverFor final : public AnySolver {
 public:
  SolverFor(const G& geometry, const connect4::SolverOptions& options)
      : geometry_(geometry), solver_(options, geometry) {
    if constexpr (requires { connect4::Weights<G>::letters; }) {
      solver_.set_guide(connect4::Network<G>{});
    }
  }

  connect4::Solution solve(const AnyPosition& position, const Limits& limits,
                           connect4::Precision precision) override {
    return solver_.solve(converted(position, geometry_), limits, precision);
  }
  connect4::Analysis analyse(const AnyPosition& position, const Limits& limits,
                             connect4::Precision precision) override {
    return solver_.analyse(converted(position, geometry_), limits, precision);
  }
  connect4::BestLine best_line(const AnyPosition& position, const Limits& limits) override {
    return solver_.best_line(converted(position, geometry_), limits);
  }
  void clear() override { solver_.clear(); }

 private:
  G geometry_;
  connect4::BasicSolver<G> solver_;
};

template <connect4::Geometry G>
struct StrongestEngine {
  using Type = connect4::BasicEngine<G>;
};
template <int Width, int Height>
struct StrongestEngine<connect4::FixedGeometry<Width, Height>> {
  using Type = connect4::LearnedEngine<Width, Height>;
};

}  // namespace

std::unique_ptr<AnySolver> make_solver(const AnyGeometry& geometry,
                                       const connect4::SolverOptions& options) {
  return with_geometry(geometry, [&]<class G>(const G& chosen) -> std::unique_ptr<AnySolver> {
    return std::make_unique<SolverFor<G>>(chosen, options);
  });
}

AnyEngine make_engine(const AnyGeometry& geometry, const connect4::EngineOptions& options) {
  return with_geometry(geometry, [&]<class G>(const G& chosen) -> AnyEngine {
    auto engine = std::make_shared<typename StrongestEngine<G>::Type>(options, chosen);
    return [engine, chosen](const AnyPosition& position, const Limits& limits) {
      return engine->search(converted(position, chosen), limits);
    };
  });
}

}  // namespace four
