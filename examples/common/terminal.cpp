#include "common/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool wants_escapes(Stream stream) {
  return is_terminal(stream) && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) == 1; }

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte < 0x20 && c != '\n') || byte == 0x7f) {
      shown += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else {
      shown += c;
    }
  }
  return shown;
}

Painter::Painter(Stream stream) : enabled_(wants_escapes(stream)) {}

std::string Painter::operator()(std::string_view text, const Style& style) const {
  if (!enabled_) return std::string(text);
  std::string painted = style.bold ? "\x1b[1" : "\x1b[0";
  if (style.colour) painted += ";38;5;" + std::to_string(static_cast<int>(*style.colour));
  if (style.background) painted += ";48;5;" + std::to_string(static_cast<int>(*style.background));
  return painted.append("m").append(text).append("\x1b[0m");
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), enabled_(wants_escapes(Stream::err)) {}

void ProgressBar::update(std::optional<double> fraction, std::string_view note) {
  if (!enabled_) return;
  const auto now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);

  std::string line = label_ + ' ';
  if (fraction) {
    constexpr std::size_t length = 24;
    const double done = *fraction > 0 ? std::min(*fraction, 1.0) : 0;
    const auto filled = static_cast<std::size_t>(done * length);
    line += '[' + std::string(filled, '#') + std::string(length - filled, '.') + "] ";
    line += std::to_string(static_cast<int>(done * 100)) + "% ";
  }
  line += std::to_string((now - start_) / std::chrono::seconds(1)) + " s  ";
  line += note;
  // A line that wraps could not be erased.
  std::cerr << std::string(erase_line) + line.substr(0, terminal_width() - 1);
  drawn_ = true;
}

void ProgressBar::erase() {
  if (drawn_) std::cerr << erase_line;
  drawn_ = false;
}

}  // namespace cli
