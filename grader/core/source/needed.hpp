#pragma once

// Which files of a project folder have a part in the task.

#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

// The suite excludes it, or has a file of its own to take its place.
bool is_shut_out(const Suite& suite, const std::string& name);

// One that `student-tests` names.
bool is_students_test(const Suite& suite, const std::string& name);

// If the files that were asked for are there, takes out the sources that nothing needs. To be safe, a name
// anywhere in a needed file counts as a need.
void keep_what_is_needed(const Suite& suite, std::map<std::string, SourceFile>& files);

}  // namespace grader
