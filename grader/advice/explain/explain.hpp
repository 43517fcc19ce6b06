#pragma once

#include "explain/late_answer.hpp"
#include "explain/undefined.hpp"
#include "explain/withhold.hpp"

namespace grader {

struct Explanation {
  // In the suite's order.
  std::vector<CaseStory> cases;
  std::vector<Mistake> mistakes;
  std::optional<LateAnswer> late_answer;
  std::optional<RelianceOnZero> leans_on_zero;
};

// Guesses at why the cases got these verdicts. It is told the verdicts, and nothing that marks can read what
// it returns.
Explanation explain(const Evidence& evidence, const Suite& suite, const Grounds& grounds,
                    const Prober& prober, const Withholdings& withheld = {});

}  // namespace grader
