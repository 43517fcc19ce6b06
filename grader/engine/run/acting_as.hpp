#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>

#include "os/system_error.hpp"

namespace grader {

// While it lives, this thread has another effective user. The C library's seteuid() would change every
// thread.
class ActingAs {
 public:
  explicit ActingAs(uid_t user) : is_another_(user != own_) {
    if (is_another_ && !become(user)) fail_system("act as the sandbox's user");
  }
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;
  ~ActingAs() {
    if (is_another_ && !become(own_)) std::abort();
  }

 private:
  static bool become(uid_t user) { return ::syscall(SYS_setresuid, -1, user, -1) == 0; }

  uid_t own_ = ::geteuid();
  bool is_another_;
};

}  // namespace grader
