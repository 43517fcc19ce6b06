#pragma once

#include <variant>

#include "toolchain/ready_made.hpp"

namespace grader {

struct Candidate {
  std::string label;
  std::variant<Submission, ReadyMade> content;

  [[nodiscard]] const Submission* submission() const { return std::get_if<Submission>(&content); }
};

// From source files, one folder, or one built program.
Candidate load_candidate(const Suite& suite, const std::vector<fs::path>& paths);
Candidate command_candidate(const Suite& suite, const Strings& command);
Candidate load_reference(const Suite& suite);
// The files that were asked for, with nothing in them.
Candidate empty_program_for(const TestSet& set, const Suite& suite);

}  // namespace grader
