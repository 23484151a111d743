// The program's positions, from the library's reader. It brings in Boost, so it is compiled once.
#pragma once

#include <functional>
#include <gridwit/connect4/record.hpp>
#include <iosfwd>

#include "connect4/any_position.hpp"

namespace four {

using Entry = connect4::Record<AnyGeometry>;
using TakeEntry = std::function<void(const gridwit::Expected<Entry>&)>;

/// Calls `take` with each position in `input` as soon as it is read, or with the error in its
/// place.
void read_entries(std::istream& input, const AnyGeometry& geometry,
                  const connect4::ReadOptions& options, const TakeEntry& take);

}  // namespace four
