#pragma once

#include <atomic>

#include "compile/builder.hpp"
#include "grade/run_memo.hpp"

namespace grader {

// How a case is put to a program: stopped early once it has failed.
RunRequest request_for(const Case& wanted);
// Whether a case has so much input or output that it is typed all at once, and its order is not judged.
bool is_bulk(const Case& wanted);

// A candidate, built when first needed, on which cases can be run from any thread.
class Subject {
 public:
  Subject(Candidate candidate, Builder& builder, Sandbox& sandbox, BuildOptions options = {})
      : candidate_(std::move(candidate)), builder_(builder), sandbox_(sandbox), options_(options) {}

  [[nodiscard]] const Candidate& candidate() const { return candidate_; }
  // There is one build, unless the source uses RAND_MAX and cases differ in that.
  const Build& build_for(const Case& wanted);
  // The same source, built another way.
  [[nodiscard]] std::unique_ptr<Subject> variant(BuildOptions options) const;

  void remember_in(RunMemo* memo) { memo_ = memo; }
  Transcript run(const Case& wanted) { return run(wanted, request_for(wanted)); }
  Transcript run(const Case& wanted, const RunRequest& request);

 private:
  // A run that never ended, and never asked for its next line.
  struct Hang {
    std::string conditions;
    Transcript transcript;
  };

  Transcript launch(const Program& program, const RunRequest& request);
  std::optional<Transcript> launch_with_enter(const Program& program, RunRequest request);

  Candidate candidate_;
  Builder& builder_;
  Sandbox& sandbox_;
  BuildOptions options_;
  RunMemo* memo_ = nullptr;
  std::mutex mutex_;
  std::map<int, Build> builds_;
  std::optional<bool> uses_rand_max_;
  std::vector<Hang> hangs_;
  std::atomic<bool> waits_for_enter_ = false;
};

}  // namespace grader
