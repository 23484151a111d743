// Cancellation. These are the standard's `stop_token` and `stop_source` wherever it has them. Where
// it does not, as in libc++ before 20, they are the part of those classes that gridwit needs.
#pragma once

#include <gridwit/core/detail/compiler.hpp>
#include <version>

#ifdef __cpp_lib_jthread
#include <stop_token>

namespace gridwit {

using StopToken = std::stop_token;
using StopSource = std::stop_source;

}  // namespace gridwit

#else
#include <atomic>
#include <memory>

namespace gridwit {

class StopToken {
 public:
  [[nodiscard]] bool stop_requested() const noexcept { return requested_ && *requested_; }

 private:
  friend class StopSource;
  std::shared_ptr<std::atomic<bool>> requested_;
};

class StopSource {
 public:
  StopSource() { token_.requested_ = std::make_shared<std::atomic<bool>>(false); }

  [[nodiscard]] StopToken get_token() const noexcept { return token_; }
  [[nodiscard]] bool stop_requested() const noexcept { return token_.stop_requested(); }

  /// Returns whether this was the first request.
  bool request_stop() noexcept { return token_.requested_ && !token_.requested_->exchange(true); }

 private:
  StopToken token_;
};

}  // namespace gridwit

#endif
