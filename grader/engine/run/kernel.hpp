#pragma once

namespace grader {

// The layers of the sandbox that this kernel, or the container we are in, provides.
struct Kernel {
  int landlock_version = 0;
  bool seccomp = false;
  bool listener = false;
  bool fixed_addresses = false;
};

Kernel probe_kernel();

// What keeps a program from other files than its own: the first of these that works here.
enum class Fence { landlock, view, spare_users, none };

}  // namespace grader
