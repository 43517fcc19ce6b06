#pragma once

#include "examine/subject.hpp"
#include "repair/search.hpp"

namespace grader {

// A bench on which one build of `source`, a version of the subject's own, tries many proposals. A proposal is
// kept if it builds for the `example`. All three must outlast it.
Bench bench_for(const Subject& subject, const Submission& source, const Case& example, unsigned jobs);

}  // namespace grader
