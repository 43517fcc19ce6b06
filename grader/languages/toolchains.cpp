#include "toolchain/toolchain.hpp"

namespace grader {

#define TOOLCHAIN(function) Toolchain function();
#include "languages/toolchains.def"
#undef TOOLCHAIN

const std::vector<Toolchain>& toolchains() {
  static const std::vector<Toolchain> all{
#define TOOLCHAIN(function) function(),
#include "languages/toolchains.def"
#undef TOOLCHAIN
  };
  return all;
}

}  // namespace grader
