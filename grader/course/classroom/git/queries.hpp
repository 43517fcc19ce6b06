#pragma once

// What a person should know of a clone, and what they must settle before a commit of it gets a mark.

#include "classroom/git/commits.hpp"

namespace grader {

// The first is a commit's `query`, and the second a problem of each attempt.
void raise_queries(History& history, const ReadClone& read, const Rubric& rubric,
                   const IntakeOptions& options);
void add_remarks(History& history, const ReadClone& read);

}  // namespace grader
