#pragma once

#include "explain/explain.hpp"
#include "mark/assess.hpp"

namespace grader {

// Whether a student may see less than the instructor, the suite's `help` apart.
bool has_secrets(const Suite& suite);

// All that a student's explanation is made from. It holds nothing of a hidden case, and nothing that was said
// by a build or a run with the reference's code in it.
class PublicView {
 public:
  PublicView(const Evidence& all_seen, const Suite& whole_suite);

  // `prober` answers from the whole evidence.
  [[nodiscard]] Explanation explanation(const Prober& prober) const;

  Suite suite;
  Evidence evidence;
  Assessment assessment;

 private:
  Withholdings withheld_;
  bool omits_cases_;
};

}  // namespace grader
