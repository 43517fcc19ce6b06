#pragma once

#include "report/json.hpp"

namespace grader {

// The list of cases on a student's page. What it says is kept with the write-up, and the points go in last.

struct ListedFault {
  std::string item;
  std::string message;
};

// It is empty for a case that passes or is hidden.
struct ListedCase {
  // For a case with no verdict, only why that is.
  std::vector<ListedFault> faults;
  // Its dialogues, and what else there is to see.
  std::string html;
  // There was no room on the page for those.
  bool is_left_out = false;
};

// By case. Empty if none was run.
using CaseList = std::vector<ListedCase>;

CaseList case_list_of(const Result& for_student);

Json case_list_json(const CaseList& list);
CaseList case_list_from(const Json& json);

// A mistake that has a price of its own is not what a case lost its points for.
std::string case_list_html(CaseList list, const Suite& suite, const Grounds& grounds, const Marks& marks,
                           const Decisions& decisions);
std::string case_list_html(const Result& for_student);

}  // namespace grader
