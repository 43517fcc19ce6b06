#pragma once

// What the drivers of all languages share. A driver runs the snippet whose id is in an environment variable,
// and leaves a report, one item a line:
//   ended
//   returned, a literal
//   raised, the type and its bases with tabs between, the message, then a file and a line for each frame
//   thrown, the same, where a statement of the program's own raised it
//   unfit, the function, what the runtime said

#include "toolchain/toolchain.hpp"

namespace grader {

inline constexpr const char* driver_variable = "GRADER_CASE";
inline constexpr const char* driver_report = ".grader-result";

// A driver that runs only the definitions at first is asked for the whole top level by the variable. It
// leaves the number of a Loading in the file.
inline constexpr const char* whole_loading_variable = "GRADER_LOAD_ALL";
inline constexpr const char* loading_report = ".grader-loading";
// In a build for equality, a call gives whether its value equals a copy of it with the edits in this file.
inline constexpr const char* edits_file = ".grader-edits";
// All that is generated has one of these in its name, so that no message need show it.
inline constexpr std::string_view snippet_prefix = "grader_case_";
inline constexpr std::string_view driver_prefix = "grader_driver";

inline std::string name_for(const Snippet& snippet) { return std::string(snippet_prefix) + snippet.id(); }

SourceFile generated_file(const std::string& text);

// A file that came with the grader, under languages/.
const std::string& toolchain_file(const std::string& name);

void read_driver_report(Transcript& run, const Build& build);

}  // namespace grader
