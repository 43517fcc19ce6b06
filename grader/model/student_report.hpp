#pragma once

#include <utility>

#include "model/language.hpp"
#include "model/roll.hpp"

namespace grader {

// A mark as it was published, with enough of its grounds to say why a later one differs.
struct Standing {
  // Nothing for work that could not be graded.
  std::optional<double> score;
  bool built = false;
  // A character for each case: the digit of its verdict, and whether it earned anything.
  std::string verdicts;
  std::string earned;
  Strings broken_rules;
  std::string source_digest;

  FIELDS(Standing, score, built, verdicts, earned, broken_rules, source_digest);
};

// A student's line in the reports on a class.
struct StudentRow {
  Handin handin;
  std::optional<bool> late;
  std::string status;
  Standing standing;
  // By a key that the same mistake has for any other student.
  std::vector<std::pair<std::string, std::string>> mistakes;
  // Why there is no mark, if there is none.
  std::string trouble;
  std::string note;

  FIELDS(StudentRow, handin, late, status, standing, mistakes, trouble, note);
};

// A submission's files as one text.
struct Listing {
  std::string text;
  Syntax syntax;

  FIELDS(Listing, text, syntax);
};

// One student's share of every report on a class. It is made afresh from the evidence, and saved only for
// results of format 1, which kept no evidence.
struct StudentReport {
  StudentRow row;
  std::string json;
  std::string details;   // HTML for the instructor
  std::string feedback;  // the student's own page
  Listing listing;

  FIELDS(StudentReport, row, json, details, feedback, listing);
};

}  // namespace grader
