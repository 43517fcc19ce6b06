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
  std::optional<Probe> make(const Ask& ask, const Probe* earlier);

 private:
  // The proposals that compile, and a program that can run each.
  struct Board {
    Submission source;
    std::vector<Proposal> proposals;
    std::unique_ptr<Subject> subject;
  };

  [[nodiscard]] std::string key_of(const Case& wanted) const;
  [[nodiscard]] Board make_board(const Lead& lead, const Case& example) const;
  std::optional<Probe> search_from(const Lead& lead, const Case& example);
  [[nodiscard]] Probe verify(const Tweak& tweak, const Case& example, const Probe* earlier) const;

  Subject& subject_;
  const Suite& suite_;
  const Evidence& evidence_;
  unsigned jobs_;
  // By a digest of what of a lead they were made from.
  std::map<std::string, Board> boards_;
};

}  // namespace grader
