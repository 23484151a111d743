#include "connect4/input.hpp"

#include <gridwit/connect4/reader.hpp>

// The tests of the reader link this too.
template class gridwit::connect4::PositionReader<four::AnyGeometry>;

namespace four {

void read_entries(std::istream& input, const AnyGeometry& geometry,
                  const connect4::ReadOptions& options, const TakeEntry& take) {
  connect4::PositionReader reader(input, geometry, options);
  for (auto entry = reader.try_next(); !entry || *entry; entry = reader.try_next()) {
    take(entry ? gridwit::Expected<Entry>(**entry) : entry.error());
  }
}

}  // namespace four
