#pragma once

#include "explain/case_story.hpp"
#include "model/submission.hpp"

namespace grader {

// A case of a mixed build, told with no word that the compiler or the program said. See withhold.hpp.

// What a student has already.
struct Known {
  const Submission& submission;
  // The signatures that the reference's part needs of theirs.
  Strings needed;
};

CaseStory withheld_story(const Case& wanted, const Built& failed, const Known& known);
CaseStory withheld_story(const Case& wanted, const Transcript& run, Verdict verdict, const Known& known);

}  // namespace grader
