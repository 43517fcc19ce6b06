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

Json divergence_json(const CaseStory& result);
Json result_json(const Result& result);

}  // namespace grader
