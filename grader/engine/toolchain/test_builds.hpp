#pragma once

#include "model/suite.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// Builds a program with test files. A function of theirs that does not compile against it says so when it is
// reached, and a file that still does not is left out, so that the other tests can run.
Build build_with_tests(Submission program, const FileSet& tests, const TestSet& set, const Suite& suite,
                       BuildOptions options, Workshop& workshop);

// For a program whose files were moved before it was built.
void give_back_names(Build& build, const std::map<std::string, std::string>& old_names);

// Those that a build for this target may hold.
FileSet test_files_for(const Target& target, const Suite& suite);

}  // namespace grader
