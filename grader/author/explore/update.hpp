#pragma once

#include "examine/examiner.hpp"

namespace grader {

// A case that the reference no longer passes.
struct Drift {
  Case before;
  Case after;
  // Why a person has to mend this one, if so.
  std::string obstacle;
  // The lines that change, each starting with "-" or "+".
  Strings changes;
};

std::vector<Drift> find_drift(Examiner& examiner);
void apply_drift(const Suite& suite, const std::vector<Drift>& drifts);

}  // namespace grader
