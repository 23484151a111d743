// The value network's weights. Written by benchmarks/mines_train.cpp; do not edit.
#pragma once

#include <gridwit/mines/guess/network.hpp>

namespace gridwit::mines::detail {

inline constexpr Network trained_network{};

}  // namespace gridwit::mines::detail
