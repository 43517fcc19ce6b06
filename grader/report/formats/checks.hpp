#pragma once

#include "report/result.hpp"

namespace grader {

// A case, a rule or a failed build, as CI services see them all: a named check.
struct Check {
  enum class State { passed, failed, skipped };

  std::string group;
  std::string name;
  State state = State::passed;
  std::string kind;
  std::string message;
  std::string details;
  std::optional<SourceLine> source;
};

std::vector<Check> checks_of(const Result& result);

std::string build_messages(const Result& result);

}  // namespace grader
