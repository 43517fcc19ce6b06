#pragma once

#include <functional>

#include "examine/subject.hpp"
#include "repair/fresh_inputs.hpp"

namespace grader {

// Compares a mended program with the reference, on inputs that the suite does not have. Among a thousand
// tweaks, some pass a few cases by chance.
class FreshCases {
 public:
  // `reference` may give null.
  FreshCases(std::function<Subject*()> reference, Workshop& workshop, unsigned jobs)
      : reference_(std::move(reference)), workshop_(workshop), jobs_(jobs) {}

  // How many variations of these cases it agrees on. Nothing if it differs on one.
  std::optional<std::size_t> agreements(Subject& mended, const std::vector<const Case*>& bases,
                                        const Suite& suite);

 private:
  using Answers = std::map<std::string, Transcript>;

  const Answers& answers_to(const std::vector<Case>& cases, Subject& reference);

  std::function<Subject*()> reference_;
  Workshop& workshop_;
  unsigned jobs_;
  // By a digest of the cases.
  std::map<std::string, Answers> answers_;
};

}  // namespace grader
