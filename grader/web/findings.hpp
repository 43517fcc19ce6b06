#pragma once

#include "report/json.hpp"
#include "report/result.hpp"

namespace grader {

// What a check in a browser found, with what `check` would find too kept apart from the rest.
struct PageFindings {
  Result whole;
  // Why each case is not checked here, by its name.
  std::map<std::string, std::string> doubts;
  // Of the other cases, and of those of these that are worth showing.
  std::optional<Result> sure;
  std::optional<Result> unsure;
  std::vector<Rule> unchecked_rules;
  bool has_hidden_cases = false;
};

// As `Checked` of web/src/messages.ts.
Json json_for_the_page(const PageFindings& findings);

}  // namespace grader
