#pragma once

#include <string>
#include <vector>

namespace grader {

// The layers of the sandbox that this kernel, or the container we are in, provides.
struct Kernel {
  int landlock_version = 0;
  bool seccomp = false;
  bool listener = false;
  bool fixed_addresses = false;
};

Kernel probe_kernel();

struct Layer {
  std::string name;
  bool present;
  // Strangers' programs are not safe without it.
  bool essential;
  std::string without_it;
};

std::vector<Layer> layers_of(const Kernel& kernel);

}  // namespace grader
