#pragma once

#include "grade/result.hpp"
#include "grade/subject.hpp"

namespace grader {

struct Settings {
  unsigned jobs = 1;
  SandboxOptions sandbox;
  // No cache, precompiled header or faster linker.
  bool plain = false;
};

struct GradeOptions {
  unsigned jobs = 1;
  // Explain hidden cases too, for an instructor.
  bool with_hidden = false;
  std::function<void()> on_each_case = [] {};
};

// A suite, with the sandbox and the compiler that its candidates go through.
class Grader {
 public:
  Grader(Suite suite, const Settings& settings);

  [[nodiscard]] const Suite& suite() const { return suite_; }
  [[nodiscard]] unsigned jobs() const { return jobs_; }
  [[nodiscard]] const Kernel& kernel() const { return sandbox_.kernel(); }

  std::unique_ptr<Subject> subject(Candidate candidate) {
    return std::make_unique<Subject>(std::move(candidate), builder_, sandbox_);
  }
  // Built, or else an error.
  Subject& reference();
  // The reference's dialogue for a case, whatever the case expects. It is an error if the reference does not
  // exit.
  Transcript play_reference(const Case& wanted);
  // Fills in the cases that take their dialogue from the reference.
  void complete_cases();
  // An error unless the reference, if there is one, passes every case.
  void require_passing_reference();

  Result grade(Subject& subject, const GradeOptions& options) {
    return grade(subject, suite_.cases, options);
  }
  Result grade(Subject& subject, const std::vector<Case>& cases, const GradeOptions& options);
  // For a student who handed in nothing that can be built.
  [[nodiscard]] Result nothing_to_grade(const std::string& label, const std::string& reason) const;

 private:
  Subject& unbuilt_reference();

  Suite suite_;
  unsigned jobs_;
  Sandbox sandbox_;
  Builder builder_;
  std::mutex mutex_;
  std::unique_ptr<Subject> reference_;
};

}  // namespace grader
