#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "examine/candidate.hpp"
#include "examine/ending.hpp"
#include "examine/players.hpp"
#include "examine/requests.hpp"
#include "examine/student_tests.hpp"
#include "examine/test_runs.hpp"
#include "toolchain/salvage.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// A candidate, built when first needed, on which cases can be run from any thread.
class Subject {
 public:
  // `model` supplies the reference's part of a build. It and the suite must outlast this.
  Subject(Candidate candidate, const Suite& suite, const Submission* model, Workshop& workshop,
          Players& players, BuildOptions options);

  [[nodiscard]] const Candidate& candidate() const { return candidate_; }

  [[nodiscard]] const Suite& suite() const { return suite_; }

  // Cases with the same options share a build, for as long as it succeeds.
  [[nodiscard]] BuildOptions options_for(const Case& wanted) const;
  const Build& build_for(const Case& wanted);
  // Builds these cases' snippets together. Otherwise, one that is not the suite's is built by itself.
  void prepare(const std::vector<Case>& cases);
  // All of the student's code that builds, for the rules.
  [[nodiscard]] Build inspect(const std::vector<Case>& cases) const;
  // Of all that the program depends on, without building it. Empty when that is not known.
  [[nodiscard]] std::string identity_for(const Case& wanted) const;

  // The same source, built another way.
  [[nodiscard]] std::unique_ptr<Subject> variant(BuildOptions::Purpose purpose) const;
  [[nodiscard]] std::unique_ptr<Subject> variant(BuildOptions::Purpose purpose, Submission changed) const;
  [[nodiscard]] std::unique_ptr<Subject> with_unset_memory(UnsetMemory filling) const;
  // Its mixed builds are made from the student's own files.
  [[nodiscard]] std::unique_ptr<Subject> without_the_reference() const;

  Transcript run(const Case& wanted) { return run(wanted, request_for(wanted)); }
  Transcript run(const Case& wanted, const RunRequest& request);
  // How a build of a course's tests is started.
  [[nodiscard]] RunOnce launcher_of(const Build& build, const Case& wanted) const;

 private:
  // A run that never ended, and never asked for its next line.
  struct Hang {
    const Build* build;
    Conditions conditions;
    std::optional<Snippet> snippet;
    Transcript transcript;
    bool is_hidden;

    bool operator==(const Hang&) const = default;
  };

  [[nodiscard]] SnippetBuilds make(const BuildOptions& options) const;
  void build_together(BuildOptions options, const std::vector<const Case*>& cases);
  [[nodiscard]] Transcript run_once(const Build& build, const Case& wanted, RunRequest request,
                                    bool loads_all) const;
  Transcript play(const Case& wanted, const RunRequest& request, const RunOnce& once);
  Transcript run_test(const Case& wanted, const RunRequest& request);
  Transcript run_as_loaded(const Case& wanted, const RunRequest& request);
  bool equals_when_edited(const Case& wanted, const std::string& edits);
  std::optional<Transcript> known_hang(const Build& build, const Case& wanted, const RunRequest& request);

  Candidate candidate_;
  const Suite& suite_;
  const Submission* model_;
  Workshop& workshop_;
  Players& players_;
  BuildOptions options_;
  bool uses_rand_max_ = false;
  bool may_use_engines_ = false;
  bool has_code_page_ = false;
  bool keeps_its_letters_ = false;
  std::mutex mutex_;
  // By a digest of the options.
  std::map<std::string, SnippetBuilds> builds_;
  std::vector<Hang> hangs_;
  std::unique_ptr<Subject> arbiter_;
  TestRuns test_runs_{suite_};
  // How each set of the student's own tests does on the reference.
  std::mutex catching_;
  std::map<const Build*, Catch> on_reference_;
};

}  // namespace grader
