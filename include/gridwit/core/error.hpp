// The error for bad outside input: text, files, replies and options.
#pragma once

#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#if !GRIDWIT_EXCEPTIONS
#include <cstdio>
#include <cstdlib>
#endif

namespace gridwit {

/// Where in a text a fault lies. Both count from one; zero means that it does not apply.
struct Place {
  std::size_t line = 0;
  std::size_t column = 0;
};

/// Input that cannot be used. `what()` gives the place, if there is one, and then the cause.
class InputError : public std::invalid_argument {
 public:
  GRIDWIT_COLD explicit InputError(const std::string& cause, Place place = {})
      : InputError(prefix_for(place), cause, place) {}

  [[nodiscard]] Place place() const noexcept { return place_; }

  /// The message without its place.
  [[nodiscard]] std::string_view cause() const noexcept {
    return std::string_view(what()).substr(cause_offset_);
  }

  /// The same error, for a caller that knows which line it came from.
  [[nodiscard]] InputError on_line(std::size_t line) const {
    return InputError(std::string(cause()), {line, place_.column});
  }

 private:
  InputError(const std::string& prefix, const std::string& cause, Place place)
      : std::invalid_argument(prefix + cause), place_(place), cause_offset_(prefix.size()) {}

  static std::string prefix_for(Place place) {
    std::string prefix;
    if (place.line != 0) {
      prefix.append("line ").append(std::to_string(place.line)) += place.column != 0 ? ", " : ": ";
    }
    if (place.column != 0) {
      prefix.append("character ").append(std::to_string(place.column)) += ": ";
    }
    return prefix;
  }

  Place place_;
  std::size_t cause_offset_;
};

/// Outside text made fit for a message: in quotes, cut short, and with every byte that is not
/// printable ASCII written as `\xNN`, so that it cannot steer a terminal.
[[nodiscard]] GRIDWIT_COLD inline std::string quote(std::string_view text,
                                                    std::size_t max_length = 60) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result = "'";
  for (const char letter : text.substr(0, max_length)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= ' ' && byte <= '~') {
      result += letter;
    } else {
      result += {'\\', 'x', hex[byte / 16U], hex[byte % 16U]};
    }
  }
  return result + (text.size() > max_length ? "...'" : "'");
}

namespace detail {

/// The library's one way to fail. It throws, or in a build without exceptions prints and aborts.
[[noreturn]] GRIDWIT_COLD inline void raise(const InputError& error) {
#if GRIDWIT_EXCEPTIONS
  throw error;
#else
  std::fprintf(stderr, "gridwit: %s\n", error.what());
  std::abort();
#endif
}

GRIDWIT_COLD inline void append(std::string& text, std::string_view part) { text += part; }

template <class Part>
requires(!std::is_convertible_v<const Part&, std::string_view>) GRIDWIT_COLD
    void append(std::string& text, const Part& part) {
  using std::to_string;
  text += to_string(part);
}

/// The error whose cause is `parts` joined: strings, numbers, cells and sizes. It is kept out of
/// line, so that a check adds only a call to its function.
template <class... Parts>
GRIDWIT_COLD InputError input_error(const Parts&... parts) {
  std::string cause;
  (detail::append(cause, parts), ...);
  return InputError(cause);
}

template <class... Parts>
[[noreturn]] GRIDWIT_COLD void refuse(const Parts&... parts) {
  raise(input_error(parts...));
}

}  // namespace detail
}  // namespace gridwit
