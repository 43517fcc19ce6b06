#pragma once

#include "examine/subject.hpp"
#include "model/evidence.hpp"
#include "repair/search.hpp"

namespace grader {

// Makes the probes that try tweaks to a student's source.
class Repairer {
 public:
  Repairer(Subject& subject, const Suite& suite, const Evidence& evidence, unsigned jobs)
      : subject_(subject), suite_(suite), evidence_(evidence), jobs_(jobs) {}

  // Of all that the answer depends on, besides the question.
  [[nodiscard]] std::string key_of(const Ask& ask) const;
  // `earlier` answered the same question of other cases, and may be null. Nothing if this cannot be found
  // out.
  [[nodiscard]] std::optional<Probe> make(const Ask& ask, const Probe* earlier) const;

 private:
  [[nodiscard]] std::string key_of(const Case& wanted) const;
  [[nodiscard]] std::optional<Probe> search_from(const Lead& lead, const Case& example) const;
  [[nodiscard]] Probe verify(const Tweak& tweak, const Case& example, const Probe* earlier) const;

  Subject& subject_;
  const Suite& suite_;
  const Evidence& evidence_;
  unsigned jobs_;
};

}  // namespace grader
