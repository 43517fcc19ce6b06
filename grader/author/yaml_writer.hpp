#pragma once

#include "suite/suite.hpp"

// Suites as YAML text that reads back byte for byte.
namespace grader {

enum class Layout { block, flow };

// What follows "key: ", without a final newline. `indent` is the key's own.
std::string yaml_scalar(std::string_view text, std::size_t indent, Layout layout);
std::string transcript_scalar(const Expectation& dialogue, std::size_t indent, Layout layout);

// The keys in which a case differs from what it would inherit, each as "key: value".
Strings inherited_settings(const Case& wanted, const Case& defaults);
// One item of `cases`, whose dash is at `indent`.
std::string case_yaml(const Case& wanted, const Case& defaults, std::size_t indent, Layout layout);

// A file of cases. What `shared` sets is written once, at the top.
std::string cases_yaml(const std::vector<Case>& cases, const Case& shared);
// A whole suite in one file. `reference` is written as it is given.
std::string suite_yaml(const Suite& suite, const Strings& reference);

}  // namespace grader
