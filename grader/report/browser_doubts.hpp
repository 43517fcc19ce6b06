#pragma once

#include "model/built.hpp"
#include "model/submission.hpp"

namespace grader {

// Why what a browser saw may not be what `check` would see. Each gives words for the student, or nothing if
// there is no such doubt.

// `kind` is one of those in browser_doubts.cpp, as the worker and web/runtime name them.
std::string doubt_about_a_run(std::string_view kind, std::string_view detail = "");

std::string doubt_about_settings(const Language& language);
std::string doubt_about_a_mixed_group(const std::string& group);
// For C and C++ it goes by what Clang said.
std::string doubt_about_a_build(const Built& built, const Submission& source);

// What is put before a C program, so that Clang takes a call before a declaration where GCC does.
inline constexpr const char* declarations_header = "grader_declarations.h";

}  // namespace grader
