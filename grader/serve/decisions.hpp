#pragma once

#include "classroom/markbook.hpp"
#include "report/json.hpp"

namespace grader {

// Someone else changed what a decision was made on.
class Conflict : public Error {
 public:
  using Error::Error;
};

// A row that the page wants added, and what the person had before them.
struct Proposal {
  Adjustment row;
  // The value and comment of the row that was in force, if one was.
  Strings seen;
  // A digest of the student's program.
  std::string program;
};

// It is an error if one could not stand in the sheet.
std::vector<Proposal> proposals_in(const Json& request, const Manifest& manifest);

void require_no_conflict(const std::vector<Proposal>& proposals, const Adjustments& adjustments,
                         const MarkedClass& marked);

// adjustments.csv with these at its end.
std::string with_proposals(std::string bytes, const std::string& file,
                           const std::vector<Proposal>& proposals);

}  // namespace grader
