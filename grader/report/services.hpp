#pragma once

#include "report/text.hpp"

// Reports for CI services and Gradescope.
namespace grader {

std::string junit_report(const Result& result);
std::string tap_report(const Result& result);
// `token` must be one that no candidate can guess.
std::string github_report(const Result& result, const TextStyle& style, const std::string& token);
std::string github_summary(const Result& result);
std::string gradescope_report(const Result& result);

}  // namespace grader
