#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace grader {

// The grader could not do its job. Never a student's fault: it ends in exit status 2.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace grader
