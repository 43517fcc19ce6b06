#pragma once

// In a mixed build the student's code can read the reference's, and put it into all that the compiler or the
// program says, in any disguise. So none of that is shown to them. They get what their own files alone gave,
// if that is the same. Otherwise they get only choices among things that they have: a verdict, a place in the
// expected output, a line or a name of their own.

#include <map>

#include "explain/case_story.hpp"
#include "model/evidence.hpp"

namespace grader {

// By the name of the case, for those in which the student's own files cannot stand in.
using Withholdings = std::map<std::string, CaseStory>;

// Takes from the evidence all that came of a mixed build. The grounds were found before that.
Withholdings withhold_mixed_builds(Evidence& evidence, const Suite& suite, const Grounds& grounds);

// Of a trace or a search in a mixed build: the student's own lines, and the tweaks to them.
Probe own_part_of(const Probe& probe, const Submission& submission);

}  // namespace grader
