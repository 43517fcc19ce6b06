#pragma once

#include <functional>
#include <map>
#include <memory>

#include "examine/subject.hpp"

namespace grader {

// Makes the further runs and builds that an explanation asks for.
class ProbeRunner {
 public:
  // `reference` may give null.
  ProbeRunner(Subject& subject, std::function<Subject*()> reference)
      : subject_(subject), reference_(std::move(reference)) {}

  // `first` is how the case went before. Nothing if this cannot be found out.
  std::optional<Probe> make(const Ask& ask, const Case& wanted, const Transcript& first);

 private:
  std::optional<Probe> attempt(Ask::Kind kind, const Case& wanted, const Transcript& first);
  std::optional<Probe> make_of_reference(Ask::Kind kind, const Case& wanted);
  Subject& variant(BuildOptions::Purpose purpose);

  Subject& subject_;
  std::function<Subject*()> reference_;
  std::map<BuildOptions::Purpose, std::unique_ptr<Subject>> variants_;
  std::unique_ptr<Subject> with_junk_;
};

// What a sanitized build finds on a case.
std::optional<Misuse> misuse_on(Subject& sanitized, const Case& wanted);
// Nothing too if it cannot be built, or run under `ulimit -v`.
std::optional<Misuse> find_misuse(Subject& sanitized, const Case& wanted);

}  // namespace grader
