#pragma once

#include "examine/fresh_cases.hpp"
#include "model/evidence.hpp"
#include "repair/search.hpp"

namespace grader {

// Makes the probes that try tweaks to a student's source.
//
// A search with no lead only records which lines the case runs. A verification is on the lead's `passing`
// cases, or else on all. Its probe lists what `passed` only if all of those did. The tweak is still no fix if
// it reads unset memory, which is the probe's `misuse`, or differs from the reference on a fresh input.
class Repairer {
 public:
  Repairer(Subject& subject, const Suite& suite, const Evidence& evidence, FreshCases& fresh, unsigned jobs)
      : subject_(subject), suite_(suite), evidence_(evidence), fresh_(fresh), jobs_(jobs) {}

  // Of all that the answer depends on, besides the question.
  [[nodiscard]] std::string key_of(const Ask& ask) const;
  // `earlier` answered the same question of other cases, and may be null. Nothing if this cannot be found
  // out.
  [[nodiscard]] std::optional<Probe> make(const Ask& ask, const Probe* earlier) const;

 private:
  [[nodiscard]] std::string key_of(const Case& wanted) const;
  [[nodiscard]] std::optional<Probe> search_from(const Lead& lead, const Case& example) const;
  [[nodiscard]] Probe verify(const Ask& ask, const Case& example, const Probe* earlier) const;
  [[nodiscard]] bool passes_all(Subject& subject, const std::vector<const Case*>& cases) const;
  [[nodiscard]] bool leans_on_unset_memory(const Subject& mended,
                                           const std::vector<const Case*>& cases) const;

  Subject& subject_;
  const Suite& suite_;
  const Evidence& evidence_;
  FreshCases& fresh_;
  unsigned jobs_;
};

}  // namespace grader
