#include "run/kernel.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <thread>

#include "os/fd.hpp"
#include "os/system_error.hpp"
#include "run/landlock_abi.hpp"
#include "run/load_filter.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

long install_empty_filter(unsigned long flags) {
  sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog filter{1, &allow};
  const long result = load_filter(filter, flags);
  if (result < 0 && (errno == EMFILE || errno == ENFILE)) fail_system("examine the kernel");
  return result;
}

// Kernels before 5.5 have the listener, but cannot let a call go on: they reject the flag before the id.
bool can_continue(const Fd& listener) {
  seccomp_notif_resp response{};
  response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  return ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &response) < 0 && errno == ENOENT;
}

// Each layer is tried for real, on a thread that then ends and takes the restrictions with it.
Kernel try_layers() {
  Kernel kernel;
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  kernel.fixed_addresses = ::personality(ADDR_NO_RANDOMIZE) >= 0;
  const Fd listener(static_cast<int>(install_empty_filter(SECCOMP_FILTER_FLAG_NEW_LISTENER)));
  kernel.listener = listener && can_continue(listener);
  kernel.seccomp = listener || install_empty_filter(0) == 0;
  const Fd ruleset(landlock::create_ruleset(landlock::first_version_rights, 0));
  if (!ruleset && (errno == EMFILE || errno == ENFILE)) fail_system("examine the kernel");
  if (ruleset && landlock::enforce(ruleset.get())) kernel.landlock_version = std::max(1, landlock::version());
  return kernel;
}

}  // namespace

Kernel probe_kernel() {
  Kernel kernel;
  std::exception_ptr failure;
  try {
    std::thread([&] {
      try {
        kernel = try_layers();
      } catch (const Error&) {
        failure = std::current_exception();
      }
    }).join();
  } catch (const std::system_error& error) {
    fail_system("start a thread", error.code().value());
  }
  if (failure) std::rethrow_exception(failure);
  return kernel;
}

}  // namespace grader
