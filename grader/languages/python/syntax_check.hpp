#pragma once

#include "toolchain/command.hpp"

namespace grader {

// All that building a Python program comes to.

inline constexpr std::string_view usual_python_check = "python3 -I -S -m py_compile {sources}";

LaidOut lay_out_python(const std::string& unit, const Submission& submission, const BuildOptions& options);
Build check_python_syntax(const Submission& source, const BuildOptions& options, Workshop& workshop);
void keep_python_warm(Program& tool, const Language& language, const FileSet& files, Workshop& workshop);

}  // namespace grader
