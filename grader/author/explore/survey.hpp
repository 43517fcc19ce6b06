#pragma once

#include "model/language.hpp"

namespace grader {

// What the files of an assignment's folder seem to be, by their names within it. It is a guess, which
// `init` then tries.
struct Survey {
  // Empty if there are no tests.
  std::string framework;
  Strings tests;
  // Macros that more tests wait for.
  Strings defines;
  bool has_skipped_tests = false;
  // With none that is named as a solution, the starter may be one.
  Strings solution;
  Strings starter;
  Strings submission;
  Strings provided;
  Strings libraries;
  // Sources that were given no part.
  Strings left;
};

// Large files may be given as empty.
Survey survey_of(const FileSet& files, const Languages& languages);

}  // namespace grader
