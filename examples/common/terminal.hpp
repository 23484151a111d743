// Output for people: colour and a progress bar, both only on a terminal and not under NO_COLOR.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cli {

enum class Stream { in = 0, out = 1, err = 2 };

[[nodiscard]] bool is_terminal(Stream stream);

/// `text` with control characters other than line ends as `\xNN`, so that it cannot drive a
/// terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// An index into the 256-colour palette.
enum class Colour : std::uint8_t {
  black = 16,
  grey = 244,
  white = 231,
  red = 196,
  green = 40,
  yellow = 220,
  blue = 33,
  magenta = 170,
  cyan = 44,
};

/// The palette's nearest colour; each part is from 0 to 255.
[[nodiscard]] constexpr Colour rgb(int red, int green, int blue) {
  const auto level = [](int part) { return part < 48 ? 0 : part < 115 ? 1 : (part - 35) / 40; };
  return static_cast<Colour>(16 + 36 * level(red) + 6 * level(green) + level(blue));
}

struct Style {
  std::optional<Colour> colour{};
  std::optional<Colour> background{};
  bool bold = false;
};

/// Styles text, or leaves it plain: `paint("won", {.colour = Colour::green})`.
class Painter {
 public:
  /// Paints nothing.
  Painter() = default;
  /// Paints if `stream` is a terminal that wants colour.
  explicit Painter(Stream stream);

  [[nodiscard]] bool enabled() const { return enabled_; }
  [[nodiscard]] std::string operator()(std::string_view text, const Style& style) const;

 private:
  bool enabled_ = false;
};

/// One line on stderr, redrawn at most ten times a second and erased at the end. A job of under
/// half a second shows none. For one thread at a time.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// `fraction` is from 0 to 1; without one, the time so far stands in for the bar.
  void update(std::optional<double> fraction, std::string_view note = {});
  /// Makes room for other output. The next update draws the bar again.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace cli
