#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace grader {

// The grader could not do its job. Never a student's fault: it ends in exit status 2.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// It quotes the reference or a hidden case, so a student is told only its `outline`.
class SecretError : public Error {
 public:
  SecretError(const std::string& whole, std::string without_secrets)
      : Error(whole), outline(std::move(without_secrets)) {}

  std::string outline;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace grader
