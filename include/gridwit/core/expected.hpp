// A value or the error in its place, for programs that cannot or would rather not catch.
#pragma once

#include <cassert>
#include <concepts>
#include <gridwit/core/error.hpp>
#include <optional>
#include <utility>

namespace gridwit {

/// What every `try_` call returns: C++23's `std::expected<T, InputError>`, in short.
template <class T>
class [[nodiscard]] Expected {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a function returns either as it stands
  Expected(T value) : value_(std::move(value)) {}
  Expected(const InputError& error) : error_(error) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] bool has_value() const noexcept { return value_.has_value(); }
  explicit operator bool() const noexcept { return has_value(); }

  /// Precondition: `has_value()`.
  T& operator*() noexcept { return *value_; }
  const T& operator*() const noexcept { return *value_; }
  T* operator->() noexcept { return &*value_; }
  const T* operator->() const noexcept { return &*value_; }

  /// Throws the error if there is one.
  [[nodiscard]] const T& value() const& {
    check();
    return *value_;
  }
  [[nodiscard]] T value() && {
    check();
    return std::move(*value_);
  }

  /// Precondition: `!has_value()`.
  [[nodiscard]] const InputError& error() const noexcept {
    assert(error_);
    return *error_;
  }

 private:
  void check() const {
    if (error_) {
      detail::raise(*error_);
    }
  }

  std::optional<T> value_;
  std::optional<InputError> error_;
};

namespace detail {

/// Calls `work`, which is a user's code, and returns the `InputError` that it throws, if any.
template <std::invocable Work>
[[nodiscard]] std::optional<InputError> error_from(const Work& work) {
#if GRIDWIT_EXCEPTIONS
  try {
    work();
  } catch (const InputError& error) {
    return error;
  }
#else
  work();
#endif
  return std::nullopt;
}

}  // namespace detail
}  // namespace gridwit
