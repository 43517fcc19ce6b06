#pragma once

// The seccomp listener, through which a program's watched system calls wait for us.

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "os/fd.hpp"

namespace grader {

// Hands the processor straight from the program to us and back (Linux 6.6).
inline void ask_for_direct_wakeups(const Fd& listener) {
  ::ioctl(listener.get(), SECCOMP_IOW(4, std::uint64_t), 1UL);
}

inline std::optional<seccomp_notif> take_call(const Fd& listener) {
  seccomp_notif call{};
  return ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) == 0 ? std::optional(call) : std::nullopt;
}

// Its first argument is whom it is for. These are reported only where Landlock cannot decide on them.
inline bool sends_a_signal(const seccomp_data& call) {
  return call.nr == SYS_kill || call.nr == SYS_tgkill || call.nr == SYS_tkill ||
         call.nr == SYS_rt_sigqueueinfo;
}

inline void reply(const Fd& listener, seccomp_notif_resp response) {
  ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

inline void let_through(const Fd& listener, const seccomp_notif& call) {
  reply(listener, {.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
}

// In place of the kernel. An error is negative.
inline void answer(const Fd& listener, const seccomp_notif& call, int result) {
  reply(listener, {.id = call.id, .val = std::max(result, 0), .error = std::min(result, 0)});
}

// A process's first call of getrandom() for this much is malloc's, whose key some versions leave on the
// stack.
inline constexpr int size_of_mallocs_key = 8;

}  // namespace grader
