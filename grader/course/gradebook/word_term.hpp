#pragma once

#include "gradebook/trends.hpp"

namespace grader {

// A term in words.

std::string word_cell(const Gradebook& book, const TermStudent& student, std::size_t assignment);
std::string word_total(const Gradebook& book, const TermStudent& student);
// What sets a student's row apart from a plain weighted mean, in a few words.
std::string note_on_term(const Gradebook& book, const TermStudent& student);
// For a student who has a total to read.
std::string term_feedback(const Gradebook& book, const TermStudent& student);

// Something for a person to settle or to know.
struct TermProblem {
  // Either may be empty.
  std::string assignment;
  Strings students;
  std::string reason;
};

std::vector<TermProblem> problems_of_term(const Gradebook& book);

// A few lines for the instructor.
std::string term_summary(const Gradebook& book, const Trends& trends,
                         const std::vector<TermProblem>& problems);

}  // namespace grader
