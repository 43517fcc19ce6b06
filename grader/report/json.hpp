#pragma once

#include <nlohmann/json.hpp>

#include "model/student_report.hpp"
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
PackedJson packed(const Json& value);
Json unpacked(const PackedJson& value);

// [{printed, typed}], where the last has nothing typed.
Json turns_json(std::string_view output, const std::vector<TypedLine>& typed);
Json divergence_json(const CaseStory& result);
Json breakdown_json(const Breakdown& breakdown);
Json result_json(const Result& result);

// That less all that points bear on, and the two steps that put those in: one for the whole, with its groups
// and rules, and one for each case.
Json findings_json(const Result& result);
void add_marks(Json& findings, const Marks& marks, const Breakdown& breakdown);
void add_case_marks(Json& findings, const Case& wanted, Verdict verdict, double score);

}  // namespace grader
