#pragma once

#include <set>

#include "examine/ending.hpp"
#include "toolchain/framework.hpp"

namespace grader {

// One program's run through a set of tests. They run together and in order, as their framework would have
// them. When one ends the process, the rest are run again without it.
class TestSession {
 public:
  // Launches the build's driver.
  using Launch = RunOnce;

  // `limits` are those of the tests that do not have the request's.
  TestSession(const TestSet& set, const Build& build, RunRequest request,
              std::map<std::string, Limits> limits, Strings passed_over);

  Transcript result_of(const std::string& name, const Launch& launch);
  // Runs whatever tests there are.
  void run_all(const Launch& launch);

  [[nodiscard]] const std::vector<ListedTest>& seen() const { return seen_; }
  [[nodiscard]] bool was_skipped(const std::string& name) const;
  // One that two tests have. Empty if there is none.
  [[nodiscard]] const std::string& shared_name() const { return shared_name_; }
  // What went wrong outside any test.
  [[nodiscard]] const std::vector<std::pair<std::string, Transcript>>& breakdowns() const {
    return breakdowns_;
  }
  // Of the last launch.
  [[nodiscard]] const Transcript& last_run() const { return last_run_; }

 private:
  void run_once(const Launch& launch);
  void take(const TestEvent& event);
  void note(const TestEvent& about);
  void blame_for_the_end(bool has_ended_a_test);
  [[nodiscard]] Lap lap_in(std::string_view output) const;
  [[nodiscard]] Limits limits_of(const std::string& name) const;
  [[nodiscard]] Transcript outcome_of(const TestEvent& event) const;
  [[nodiscard]] std::optional<Transcript> known_result(const std::string& name) const;
  [[nodiscard]] std::string code_of(const std::string& name, const TestEvent& failure) const;

  const TestSet& set_;
  const Build& build_;
  RunRequest request_;
  std::map<std::string, Limits> limits_;
  Strings passed_over_;
  std::string password_;

  std::vector<ListedTest> seen_;
  std::map<std::string, Transcript> results_;
  std::set<std::string> skipped_;
  Strings skipped_prefixes_;
  std::string shared_name_;
  // By the start of the names that each bears on.
  std::vector<std::pair<std::string, Transcript>> breakdowns_;
  Transcript last_run_;
  int launches_ = 0;
  bool replays_ = true;
  bool is_over_ = false;

  // Within one launch.
  std::set<std::string> started_;
  std::optional<std::string> entered_;
  std::optional<std::string> running_;
  std::optional<Transcript> failure_;
};

}  // namespace grader
