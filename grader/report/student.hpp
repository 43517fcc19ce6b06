#pragma once

#include "mark/ledger.hpp"
#include "model/student_report.hpp"
#include "report/json.hpp"
#include "report/word_fault.hpp"

namespace grader {

// One student's share of the reports on a class: a write-up, with the points put in.

struct MarkedStudent {
  StudentRow row;
  StudentMark mark;
  Breakdown breakdown;
  std::string candidate;
  // In place of the row's, if that is what the write-up says.
  std::string trouble_for_student;
  // The cases with no verdict.
  std::vector<std::size_t> undecided;
};

// `stale` has the items that were decided for another program.
MarkedStudent marked_student(const Handin& handin, const Brief& brief, StudentMark mark, const Suite& suite,
                             Strings stale);

// The student's fields in results.json and the overview, less those of the result.
Json student_json(const StudentRow& row);

struct StudentReports {
  Json result;   // their entry in results.json
  Json details;  // what the overview shows of them
  // Their own page, and the same as plain text.
  std::string feedback;
  std::string plain_feedback;
};

StudentReports reports_on(const MarkedStudent& student, const Writeup& writeup, const Suite& suite);

// A file name that is safe on any system, and is no other student's. It keeps the letters of any script.
std::string feedback_name(const std::string& student);

}  // namespace grader
