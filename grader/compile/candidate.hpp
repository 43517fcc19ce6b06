#pragma once

#include <variant>

#include "run/program.hpp"
#include "source/submission.hpp"

namespace grader {

// A program that needs no building.
struct ReadyMade {
  Program program;
  // Why the suite's rand and clock cannot reach it, if they cannot.
  std::string beyond_reach;
};

struct Candidate {
  std::string label;
  std::variant<Submission, ReadyMade> content;

  [[nodiscard]] const Submission* submission() const { return std::get_if<Submission>(&content); }
};

// From source files, one folder, or one built program.
Candidate load_candidate(const Suite& suite, const std::vector<fs::path>& paths);
Candidate command_candidate(const Suite& suite, const Strings& command);
Candidate load_reference(const Suite& suite);

// The files of a suite that no candidate may read.
std::vector<fs::path> secrets_of(const Suite& suite);

// Fills in what an executable needs in order to be run as a candidate.
void equip_native(Program& program, const class ElfFile& elf);
// A sentence, if the source makes random numbers in a way that we cannot supply.
std::string own_random_in(const Language& language, std::string_view text);

}  // namespace grader
