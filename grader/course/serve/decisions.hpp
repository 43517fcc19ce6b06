#pragma once

#include "classroom/markbook.hpp"
#include "report/json.hpp"

namespace grader {

// Someone else changed what a decision was made on.
class Conflict : public Error {
 public:
  using Error::Error;
};

// The rows to add for what the page asks, less those that would change nothing. Each says what the person had
// before them: the decision in force, and the student's program. It is a Conflict if either has changed, and
// an error if a row could not stand in the sheet.
std::vector<Adjustment> rows_in(const Json& request, const Manifest& manifest, const Adjustments& adjustments,
                                const MarkedClass& marked, const std::string& reviewer);

// A request to define those items of another results folder, or of a file like its adjustments.csv, that this
// one has never had.
Json request_for_items_of(const fs::path& other, const Manifest& manifest, const Adjustments& adjustments);

}  // namespace grader
