#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// The program waits for a line after the last one, and prints the rest only once it gets end of input. That
// passes, but a person at the keyboard would see it hang.
struct LateAnswer {
  std::size_t example = 0;
  // The first row that is held back.
  std::string held_back;
  std::optional<SourceLine> read;
};

// It met the end of input where Enter would have satisfied it, as scanf does after a number.
bool only_finished_its_line(const CaseStory& story, const Inquiry& inquiry);

std::optional<LateAnswer> find_late_answer(const Inquiry& inquiry);

}  // namespace grader
