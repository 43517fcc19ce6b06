#pragma once

// The files of one build: the student's, the provided ones, and the reference's part.

#include "model/built.hpp"
#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

struct Composed {
  Submission source;
  Built::Lack lack = Built::Lack::none;
  Strings absent_files;
};

// `model` is null where the submission is the reference itself, or there is none.
Composed compose(const Submission& student, const Suite& suite, const Target& target,
                 const Submission* model);

// Whether one file includes or imports another.
bool is_named_by(const Submission& source, const std::string& includer, const std::string& name);

// Works out again which files are compiled by themselves, after some have come or gone.
void choose_units(Submission& source, const std::string& entry);

// The student's file that stands for one that was asked for, though an LMS may have added to its name.
std::optional<std::string> handed_in_as(const Submission& student, const Strings& all_asked,
                                        const std::string& asked);

}  // namespace grader
