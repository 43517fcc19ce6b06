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
  // No shortcut in building or running.
  bool plain = false;
};

struct Examination {
  unsigned jobs = 1;
  // Whose reports are to be explained: an instructor's, which has everything, and a student's.
  bool with_hidden = false;
  bool for_students = true;
  // Try tweaks to the source, which takes a second or two.
  bool tries_fixes = false;
  bool records_steps = false;
  // Evidence from an earlier occasion, of which whatever would be the same is not gathered again. Only with
  // this, which may be empty, does the new evidence get the keys that allow that.
  const Evidence* earlier = nullptr;
  // There is no run where the program did not build.
  std::function<void(const Case&, const std::optional<Run>&)> on_each_run = [](const auto&...) {};
  // Once every verdict is known, if there is something to explain.
  std::function<void(const Evidence&)> on_failure = [](const auto&) {};
};

// Fills in the value or the exception that a case leaves to the reference.
void take_result_from(const Transcript& model, Case& wanted);

inline constexpr std::array later_versions_of_msvc{"msvc-2022", "msvc-2026"};
// Whether the version of Visual Studio's library bears on a case.
bool may_be_another_version(const Case& wanted, const Built& built);

// The one driver: it builds candidates, runs a suite's cases and probes on them, and returns the evidence.
class Examiner {
 public:
  Examiner(Suite suite, std::unique_ptr<Launcher> launcher, const ExaminerOptions& options);

  [[nodiscard]] const Suite& suite() const { return suite_; }
  Workshop& workshop() { return workshop_; }
  [[nodiscard]] unsigned jobs() const { return options_.jobs; }
  [[nodiscard]] bool is_plain() const { return options_.plain; }
  // Of the sandbox and the options, as far as a run depends on them.
  const std::string& identity();

  // `may_fail` is that of BuildOptions. The cases must be complete, since they may have to say which file is
  // the program.
  std::unique_ptr<Subject> subject(Candidate candidate, bool may_fail = false);

  // Built for that case, or for the first, or else an error.
  Subject& reference(const Case& wanted);
  Subject& reference() { return reference(suite_.cases.empty() ? suite_.defaults : suite_.cases.front()); }
  // Empty if there is none.
  std::string reference_identity();
  // The reference's dialogue for a case, whatever the case expects. It is an error if the reference does not
  // exit.
  Transcript play_reference(const Case& wanted);
  // Those of one of the suite's sets, before they are cases. It is an error if they do not run.
  std::vector<ListedTest> list_tests(std::size_t index);
  // Fills in what cases take from the reference. It is an error if a snippet does not build with that.
  void complete_cases();
  // An error unless the reference, if there is one, passes every case.
  void require_passing_reference();

  // Several threads may call this once the reference has been required to pass.
  Evidence examine(Subject& subject, const Examination& how);
  // The first half of that, which is all that a mark needs. It says whether the second would add anything.
  std::pair<Evidence, bool> examine_for_a_mark(Subject& subject, const Examination& how);
  // With other cases than the suite's own.
  Evidence examine(Subject& subject, const Suite& suite, const Examination& how);

 private:
  [[nodiscard]] BuildOptions build_options() const;
  Subject* unbuilt_reference();
  void require_calls_to_check_something(Strings checked) const;
  void try_reference();
  void require_sound_memory();
  void allow_what_the_reference_raises(const Evidence& evidence);
  Built with_facts(const Build& build, const std::string& key, const FactsWanted& facts);
  void add_builds(Evidence& evidence, Subject& subject, const Suite& suite, const Examination& how);
  void add_inspection(Evidence& evidence, Subject& subject, const Suite& suite, const Examination& how);
  Evidence build_and_run(Subject& subject, const Suite& suite, const Examination& how);
  void add_runs_alone(Evidence& evidence, Subject& alone, const Suite& suite, const Examination& how);
  void add_explanations(Evidence& evidence, Subject& subject, const Suite& suite, const Examination& how);

  Suite suite_;
  // The reference's source, if builds or snippets need it.
  std::optional<Submission> model_;
  ExaminerOptions options_;
  std::unique_ptr<Launcher> launcher_;
  Workshop workshop_;
  Players players_;
  std::mutex mutex_;
  std::string identity_;
  std::unique_ptr<Subject> reference_;
  std::string reference_identity_;
  bool reference_has_passed_ = false;
};

}  // namespace grader
