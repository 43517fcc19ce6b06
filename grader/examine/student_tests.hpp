#pragma once

#include "examine/test_session.hpp"

namespace grader {

// A student's own tests must pass on the reference, and fail on each wrong program. They run beside the
// reference's code, so nothing that they say is passed on.

// Theirs, built with the reference or, where it is named, with that wrong program in its place.
Build build_students_tests(const Submission& student, const Submission* model, const std::string& bug,
                           const Suite& suite, const BuildOptions& options, Workshop& workshop);

struct Catch {
  std::size_t tests = 0;
  // The first that did not pass. Its name is empty unless the student's file spells it.
  std::optional<std::string> failed;
};

Catch run_students_tests(const Submission& student, const TestSet& set, const Build& build,
                         const RunRequest& request, const RunOnce& launch);

// `on_bug` is asked only if that can make a difference.
Transcript verdict_on_tests(const Catch& on_reference, const std::function<Catch()>& on_bug);

}  // namespace grader
