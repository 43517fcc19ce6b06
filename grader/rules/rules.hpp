#pragma once

#include "compile/builder.hpp"

namespace grader {

struct RuleResult {
  std::string name;
  // Nothing when it could not be checked.
  std::optional<bool> passed;
  std::string file;
  int line = 0;
  std::string message;
  double deduction = 0;

  [[nodiscard]] bool is_broken() const { return passed == std::optional(false); }
};

std::vector<RuleResult> check_rules(const Suite& suite, const Candidate& candidate, const Build& build,
                                    Builder& builder);

struct Diagnostic {
  std::string file;
  int line = 0;
  std::string text;
};

// The messages of one kind, "warning" or "error", in a compiler's log.
std::vector<Diagnostic> diagnostics_in(std::string_view log, std::string_view kind);

}  // namespace grader
