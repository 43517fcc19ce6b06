#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// Building and running by a language's `build` and `run` commands, for any toolchain to use.

// A source as the commands are to find it.
struct LaidOut {
  std::string name;
  std::string bytes;
  // What {class} stands for, if this is the main file.
  std::string main_class;
};

// As UTF-8 unless the options say otherwise, under a name with the language's extension.
LaidOut lay_out(const std::string& unit, const Submission& submission, const BuildOptions& options);

Build build_by_commands(const Submission& submission, const BuildOptions& options, Workshop& workshop,
                        decltype(&lay_out) lay_out_unit = lay_out);

const Toolchain& toolchain_for_any_command();

}  // namespace grader
