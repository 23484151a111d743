// The ways in which `solve` finds states.
#pragma once

#include <gridwit/core/detail/compiler.hpp>
#include <string_view>

namespace gridwit::lcg {

enum class Method {
  algebra,   ///< One value gives the state outright.
  stepping,  ///< Steps through the states that one value allows: a range or a residue class.
  lifting,   ///< Finds the low bits first, as a generator of their own, and then the rest.
  scan,      ///< Sieves every state, or every seed.
  lattice,   ///< Reduces a lattice, and lists its points in the box that the values mark out.
};

[[nodiscard]] constexpr std::string_view name_of(Method method) noexcept {
  switch (method) {
    case Method::algebra: return "algebra";
    case Method::stepping: return "stepping";
    case Method::lifting: return "lifting";
    case Method::scan: return "scan";
    case Method::lattice: break;
  }
  return "lattice";
}

}  // namespace gridwit::lcg
