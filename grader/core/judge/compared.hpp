#pragma once

#include "judge/matcher.hpp"
#include "judge/prompts.hpp"
#include "judge/unmet.hpp"

namespace grader {

// A loose case allows many outputs. For one run it is restated as an ordinary case that expects the nearest
// of them, so that verdicts, slips and explanations all work on it as on any other, and agree.
struct Compared {
  Case wanted;
  // Less its prompts, if those are ignored.
  Transcript actual;
  Cuts prompts;
  // If there is any, the output is wrong by more than slips.
  std::vector<Unmet> unmet;

  [[nodiscard]] bool matches(Strictness strictness) const;
};

Compared compared(const Case& wanted, const Transcript& actual);

// The same for a file that the case expects, with the file's text as the output.
Compared compared_file(const Case& wanted, const std::string& expected, const std::string& written);

}  // namespace grader
