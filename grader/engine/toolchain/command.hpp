#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// Building and running by a language's `build` and `run` commands, for any toolchain to use.

// A source as the commands are to find it.
struct LaidOut {
  std::string name;
  std::string bytes;
};

// As UTF-8 unless the options say otherwise, under a name with the language's extension.
LaidOut lay_out(const std::string& unit, const Submission& submission, const BuildOptions& options);

// What {class} stands for, from the files that were made and the name of the main source.
using FindMainClass = std::string (*)(const FileSet& made, const std::string& source);

Build build_by_commands(const Submission& submission, const BuildOptions& options, Workshop& workshop,
                        decltype(&lay_out) lay_out_unit = lay_out, FindMainClass find_main_class = nullptr);

const Toolchain& toolchain_for_any_command();

}  // namespace grader
