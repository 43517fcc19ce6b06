#pragma once

#include "source/submission.hpp"

namespace grader {

// Where stand-in headers go, beside the sources.
inline constexpr std::string_view stand_in_folder = ".stand-ins";

// C or C++ source made ready for our compiler. Every line keeps its number.
struct Adapted {
  FileSet files;
  Strings flags;
  // What was forgiven, each in a few words.
  Strings habits;
};

// `stand_ins` is empty when the suite forgives nothing.
Adapted adapt(const Submission& submission, const FileSet& stand_ins, int rand_max);

}  // namespace grader
