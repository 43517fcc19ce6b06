#pragma once

#include "examine/candidate.hpp"

namespace grader {

// As load_candidate, or from one zip, where the course's own files may lie among the student's: the
// reference, the starter, players, whole suites, and a copy of the grader. Those are graded only if they are
// what was named.
Candidate load_students_work(const Suite& suite, const std::vector<fs::path>& paths);

}  // namespace grader
