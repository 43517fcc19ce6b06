#pragma once

#include <nlohmann/json.hpp>

#include "report/result.hpp"

namespace grader {

using Json = nlohmann::ordered_json;

inline constexpr int results_format = 1;

// Valid UTF-8 whatever the bytes were.
Json json_text(std::string_view bytes);
Json json_texts(const Strings& list);
// Whole numbers without a decimal point, and the others without the noise of binary fractions.
Json json_number(double value);
std::string dump(const Json& value);

// [{printed, typed}], where the last has nothing typed.
Json turns_json(std::string_view output, const std::vector<TypedLine>& typed);
Json divergence_json(const CaseStory& result);
Json breakdown_json(const Breakdown& breakdown);
Json result_json(const Result& result);

// The two parts of that which hold no points: all but the cases, and what a case has besides its name,
// verdict and points.
Json findings_json(const Result& result);
Json case_findings_json(const CaseStory& story);
// And the points. A group's and a rule's go into the findings' own.
void add_marks(Json& findings, const Marks& marks, const Breakdown& breakdown);
Json case_marks_json(const Case& wanted, Verdict verdict, double score);

}  // namespace grader
