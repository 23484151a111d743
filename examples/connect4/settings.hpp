// What the commands of the connect4 program share: their options, and the searches that these set
// up.
#pragma once

#include <gridwit/connect4/record.hpp>
#include <optional>
#include <string>

#include "common/options.hpp"
#include "common/terminal.hpp"
#include "connect4/any_position.hpp"
#include "connect4/searches.hpp"

namespace four {

/// The options that all the commands share.
struct Settings {
  explicit Settings(const cli::Arguments& arguments);

  AnyGeometry geometry;
  connect4::FirstColumn first_column;
  std::optional<connect4::Format> format;
  int threads;
  std::size_t table_mib;
  Limits limits;
  std::optional<connect4::Book> book;
};

/// The mebibytes that `option` asks for. Throws if the machine has fewer.
[[nodiscard]] std::size_t memory_of(const cli::Arguments& arguments, std::string_view option,
                                    std::size_t by_default);

/// A progress bar for each job in turn, fed by the library's callback.
class ProgressLine {
 public:
  explicit ProgressLine(std::string unit) : unit_(std::move(unit)) {}

  [[nodiscard]] gridwit::OnProgress callback() {
    return [this](const gridwit::Progress& progress) {
      if (bar_) bar_->update({}, std::to_string(progress.done / 1'000'000) + " million " + unit_);
    };
  }

  auto during(const std::string& label, const auto& job) {
    bar_.emplace(label);
    auto result = job();
    bar_.reset();
    return result;
  }

 private:
  std::string unit_;
  std::optional<cli::ProgressBar> bar_;
};

[[nodiscard]] AnySolver solver_for(const Settings& settings, ProgressLine& progress);

/// Also gives `settings` the engine's default time, unless a depth bounds the search.
[[nodiscard]] AnyEngine engine_for(const cli::Arguments& arguments, Settings& settings);

}  // namespace four
