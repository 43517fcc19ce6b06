#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace grader {

// The listener, if the flags ask for one. Negative on failure.
inline long load_filter(const sock_fprog& filter, unsigned long flags) {
  // Without this hint, older kernels slow every filtered program down with a speculation barrier. gVisor
  // refuses it.
  const long result =
      ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
  return result < 0 && errno == EINVAL ? ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter)
                                       : result;
}

}  // namespace grader
