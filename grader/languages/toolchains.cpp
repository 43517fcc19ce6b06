#include "toolchain/framework.hpp"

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

#define FRAMEWORK(function) Framework function();
#include "languages/frameworks.def"
#undef FRAMEWORK

const std::vector<Framework>& frameworks() {
  static const std::vector<Framework> all{
#define FRAMEWORK(function) function(),
#include "languages/frameworks.def"
#undef FRAMEWORK
  };
  return all;
}

}  // namespace grader
