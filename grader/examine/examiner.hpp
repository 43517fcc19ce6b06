#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "examine/subject.hpp"
#include "model/evidence.hpp"

namespace grader {

struct ExaminerOptions {
  unsigned jobs = 1;
  // What a compiler could read outside the sandbox is not in the cache's keys.
  bool cache_builds = true;
  // No cache, precompiled header or faster linker.
  bool plain = false;
};

struct Examination {
  unsigned jobs = 1;
  // Probe hidden cases too, for an instructor.
  bool with_hidden = false;
  // Evidence from an earlier occasion, of which whatever would be the same is not gathered again. Only with
  // this, which may be empty, does the new evidence get the keys that allow that.
  const Evidence* earlier = nullptr;
  std::function<void()> on_each_run = [] {};
};

// The one driver: it builds candidates, runs a suite's cases and probes on them, and returns the evidence.
class Examiner {
 public:
  Examiner(Suite suite, std::unique_ptr<Launcher> launcher, const ExaminerOptions& options);

  [[nodiscard]] const Suite& suite() const { return suite_; }
  [[nodiscard]] unsigned jobs() const { return options_.jobs; }
  // Of the sandbox and the options, as far as a run depends on them.
  const std::string& identity();

  std::unique_ptr<Subject> subject(Candidate candidate);

  // Built, or else an error.
  Subject& reference();
  // Empty if there is none.
  std::string reference_identity();
  // The reference's dialogue for a case, whatever the case expects. It is an error if the reference does not
  // exit.
  Transcript play_reference(const Case& wanted);
  // Fills in the cases that take their dialogue from the reference.
  void complete_cases();
  // An error unless the reference, if there is one, passes every case.
  void require_passing_reference();

  // Several threads may call this once the reference has been required to pass.
  Evidence examine(Subject& subject, const Examination& how);
  // With other cases than the suite's own.
  Evidence examine(Subject& subject, const Suite& suite, const Examination& how);

 private:
  Subject* unbuilt_reference();
  void allow_what_the_reference_raises(const Evidence& evidence);
  Evidence build_and_run(Subject& subject, const Suite& suite, const Examination& how);
  void add_probes(Evidence& evidence, Subject& subject, const Suite& suite, const Examination& how);

  Suite suite_;
  ExaminerOptions options_;
  std::unique_ptr<Launcher> launcher_;
  Workshop workshop_;
  std::mutex mutex_;
  std::string identity_;
  std::unique_ptr<Subject> reference_;
  std::string reference_identity_;
  bool reference_has_passed_ = false;
};

}  // namespace grader
