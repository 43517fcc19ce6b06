#include "examine/test_runs.hpp"

#include "text/digest.hpp"

namespace grader {

RunRequest request_for_tests(RunRequest request) {
  std::tie(request.is_hopeless, request.is_complete, request.pour) = std::tuple(nullptr, nullptr, true);
  request.input.clear();
  return request;
}

Transcript TestRuns::result_of(const Case& wanted, const Build& build, const RunRequest& request,
                               const RunOnce& launch) {
  const Conditions& conditions = request.conditions;
  const Limits& limits = conditions.limits;
  const Milliseconds patience = limits.time < wanted.conditions.limits.time ? limits.time : LLONG_MAX;
  std::unique_lock all(mutex_);
  Shared& shared = sessions_[{
      &build, digest_of(conditions.rand, conditions.clock, conditions.files, limits.memory, limits.file_size,
                        limits.processes, patience, request.uninitialised_byte)}];
  all.unlock();

  const std::scoped_lock lock(shared.mutex);
  if (!shared.session) {
    const TestSet& set = suite_.test_sets.at(wanted.test_set.value_or(0));
    std::map<std::string, Limits> of_each;
    for (const Case& each : suite_.cases) {
      if (each.test_set != wanted.test_set || !each.snippet) continue;
      Limits& own = of_each[each.snippet->text] = each.conditions.limits;
      own.time = std::min(own.time, patience);
    }
    // Those after the last that has a case cannot bear on any.
    Strings passed_over;
    for (const ListedTest& test : set.listed.value_or(std::vector<ListedTest>{}))
      of_each.contains(test.name) ? passed_over.clear() : passed_over.push_back(test.name);
    RunRequest whole = request_for_tests(request);
    whole.conditions.limits.output = wanted.conditions.limits.output;
    shared.session.emplace(set, build, whole, of_each, passed_over);
  }
  return shared.session->result_of(wanted.snippet.value_or(Snippet{}).text, launch);
}

Transcript TestRuns::alone(const Case& wanted, const Build& build, const RunRequest& request,
                           const RunOnce& launch) const {
  const TestSet& set = suite_.test_sets.at(wanted.test_set.value_or(0));
  const std::string name = wanted.snippet.value_or(Snippet{}).text;
  RunRequest own = request_for_tests(request);
  own.conditions.limits.output = wanted.conditions.limits.output;
  if (request.is_a_trial) return launch(own);
  TestSession session(set, build, own, {}, tests_but({name}, set));
  Transcript result = session.result_of(name, launch);
  std::tie(result.errors, result.files) = std::tie(session.last_run().errors, session.last_run().files);
  return result;
}

Strings tests_but(const Strings& names, const TestSet& set) {
  Strings others;
  for (const ListedTest& test : set.listed.value_or(std::vector<ListedTest>{})) {
    if (!has(names, test.name)) others.push_back(test.name);
  }
  return others;
}

bool can_be_tried(const Case& wanted, const Suite& suite) {
  return !wanted.test_set || (!suite.marks_students_tests(wanted) &&
                              framework_of(suite.test_sets.at(*wanted.test_set)).runs_trials);
}

}  // namespace grader
