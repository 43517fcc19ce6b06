#pragma once

#include "model/suite.hpp"
#include "suite/scalars.hpp"

namespace grader {

// Suites as YAML text that reads back to the same values.

// One item of `cases`, whose dash is at the spot.
std::string case_yaml(const Case& wanted, const Case& defaults, Spot spot);

// A file of cases. What `shared` sets is written once, at the top.
std::string cases_yaml(const std::vector<Case>& cases, const Case& shared, bool keeps_types = false);

// A whole suite in one file. Its paths are written as they stand.
std::string suite_yaml(const Suite& suite, const Languages& bundled);

// The JSON Schema of a suite file.
std::string suite_schema();

}  // namespace grader
