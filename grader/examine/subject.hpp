#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "examine/candidate.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// How a case is put to a program: stopped early once it can earn nothing. It refers to the case.
RunRequest request_for(const Case& wanted);
// The same, left to run on.
RunRequest patient_request_for(const Case& wanted);

// A candidate, built when first needed, on which cases can be run from any thread.
class Subject {
 public:
  Subject(Candidate candidate, Workshop& workshop, BuildOptions options);

  [[nodiscard]] const Candidate& candidate() const { return candidate_; }

  // There is one build, unless cases differ in what the source must be built with.
  [[nodiscard]] BuildOptions options_for(const Case& wanted) const;
  const Build& build_for(const Case& wanted);
  // Of all that the program depends on, without building it. Empty when that is not known.
  [[nodiscard]] std::string identity_for(const Case& wanted) const;

  // The same source, built another way.
  [[nodiscard]] std::unique_ptr<Subject> variant(BuildOptions::Purpose purpose) const;

  Transcript run(const Case& wanted) { return run(wanted, request_for(wanted)); }
  Transcript run(const Case& wanted, const RunRequest& request);

 private:
  // A run that never ended, and never asked for its next line.
  struct Hang {
    const Build* build;
    Conditions conditions;
    Transcript transcript;

    bool operator==(const Hang&) const = default;
  };

  [[nodiscard]] Transcript run_once(const Build& build, const RunRequest& request) const;
  std::optional<Transcript> known_hang(const Build& build, const RunRequest& request);

  Candidate candidate_;
  Workshop& workshop_;
  BuildOptions options_;
  bool uses_rand_max_ = false;
  bool has_code_page_ = false;
  std::mutex mutex_;
  std::deque<std::pair<BuildOptions, Build>> builds_;
  std::vector<Hang> hangs_;
};

}  // namespace grader
