#pragma once

#include "classroom/markbook.hpp"
#include "report/json.hpp"

namespace grader {

// Someone else changed what a decision was made on.
class Conflict : public Error {
 public:
  using Error::Error;
};

// The rows that the page wants added. It is an error if one could not stand in the sheet.
std::vector<Adjustment> rows_in(const Json& request, const Manifest& manifest, const std::string& reviewer);

// Each row says what the person had before them: the decision in force, and the student's program.
void require_no_conflict(const Json& request, const Adjustments& adjustments, const MarkedClass& marked);

}  // namespace grader
