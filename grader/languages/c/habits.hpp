#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// Where stand-in headers go, beside the sources.
inline constexpr std::string_view stand_in_folder = ".stand-ins";

// C or C++ source made ready for our compiler. Every line keeps its number.
struct Adapted {
  FileSet files;
  Strings flags;
  std::vector<Habit> habits;
};

// What a wait for a key becomes.
inline constexpr std::string_view any_key_function = "grader_any_key";

Adapted adapt(const Submission& submission, const FileSet& stand_ins, const BuildOptions& options);

}  // namespace grader
