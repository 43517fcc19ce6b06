#pragma once

#include "toolchain/workshop.hpp"

namespace grader {

// Compiling with a precompiled header and the faster linker, to the same result as without them.

inline constexpr std::string_view zeroing_flag = "-ftrivial-auto-var-init=zero";

struct Compilation {
  Program compiler;
  Strings flags;
  Strings inputs;
  FileSet files;
  // The one C++ unit, if its first includes may be precompiled.
  std::string precompilable;
  Strings link_inputs;
  // Errors are expected, and nobody reads them.
  bool may_fail = false;
  // Headers that come first, where the unit itself does not show that.
  Strings leading;
};

// Makes the file "program".
ToolRun compile(const Compilation& job, Workshop& workshop);

}  // namespace grader
