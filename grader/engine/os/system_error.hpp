#pragma once

#include <atomic>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "text/error.hpp"

namespace grader {

inline std::string describe_errno(int number = errno) { return std::generic_category().message(number); }

// Work that no mark depends on is dropped at such a failure, and this is how to know that some may have been.
inline std::atomic<std::size_t> system_failures = 0;

// For system calls that fail only when the machine has run short of something.
[[noreturn]] inline void fail_system(std::string_view action, int number = errno) {
  ++system_failures;
  std::string_view remedy;
  if (number == EMFILE || number == ENFILE) remedy = "; raise `ulimit -n`, or use a smaller -j";
  if (number == EAGAIN || number == ENOMEM) remedy = "; raise `ulimit -u`, or use a smaller -j";
  if (number == EFBIG) remedy = "; raise `ulimit -f`";
  if (number == ENOSPC || number == EDQUOT) remedy = "; free some disk space, or set TMPDIR to another disk";
  fail("cannot {}: {}{}", action, describe_errno(number), remedy);
}

}  // namespace grader
