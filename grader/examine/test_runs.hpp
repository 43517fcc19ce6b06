#pragma once

#include <mutex>

#include "examine/test_session.hpp"

namespace grader {

// The runs of one program's tests, from any thread. Cases that have the same build and conditions share one.
class TestRuns {
 public:
  explicit TestRuns(const Suite& suite) : suite_(suite) {}

  Transcript result_of(const Case& wanted, const Build& build, const RunRequest& request,
                       const RunOnce& launch);
  // For a probe: that test alone, with all that the run left.
  Transcript alone(const Case& wanted, const Build& build, const RunRequest& request,
                   const RunOnce& launch) const;

 private:
  struct Shared {
    std::mutex mutex;
    std::optional<TestSession> session;
  };

  const Suite& suite_;
  std::mutex mutex_;
  std::map<std::pair<const Build*, std::string>, Shared> sessions_;
};

Strings tests_but(const Strings& names, const TestSet& set);

// Whether a switchboard can run it.
bool can_be_tried(const Case& wanted, const Suite& suite);

// As a session wants it.
RunRequest request_for_tests(RunRequest request);

}  // namespace grader
