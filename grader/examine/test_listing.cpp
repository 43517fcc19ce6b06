// The list of a course's tests comes from the instructor's side: the reference, or else the starter.

#include "examine/examiner.hpp"
#include "report/word_fault.hpp"
#include "source/assemble.hpp"
#include "source/source_file.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/glob.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string why_not(const Built& built) {
  const auto error = std::ranges::find_if(built.diagnostics, &Diagnostic::is_error);
  return built.unfit                        ? built.unfit->text
         : built.lack != Built::Lack::none  ? "it is not source in their language"
         : error == built.diagnostics.end() ? shorten(built.log, 300)
         : error->place ? fmt::format("{}:{}: {}", error->place->file, error->place->line, error->text)
                        : error->text;
}

std::string why_not(const Transcript& run, const Limits& limits) {
  if (run.unfit) return run.unfit->text.empty() ? "it has no " + run.unfit->subject : run.unfit->text;
  if (run.failed_check) return run.failed_check->message;
  return "the run " + word_ending(run, limits) +
         (run.errors.empty() ? "" : ": " + shorten(trim(run.errors), 300));
}

// A program with nothing in it does for tests that only import names or declare functions.
Candidate stand_in_for(const TestSet& set, const Suite& suite) {
  auto starter = assemble(suite, suite.starter_files);
  return starter ? Candidate{"the starter", std::move(*starter)} : empty_program_for(set, suite);
}

}  // namespace

Candidate empty_program_for(const TestSet& set, const Suite& suite) {
  const Language* language = language_of(suite.languages, suite.first_asked());
  for (const Language& each : suite.languages) {
    if (language == nullptr && each.name == framework_of(set).language) language = &each;
  }
  if (language == nullptr)
    fail("{}:{}: the tests are listed by running them; give the suite a `reference:`", set.file, set.line);
  Submission empty{*language};
  for (const std::string& name :
       suite.submission.empty() ? Strings{"main" + language->extensions.front()} : suite.submission)
    empty.files[empty.units.emplace_back(name)] = read_source(language->syntax.line_comment + "\n");
  return {"an empty program", empty};
}

std::vector<ListedTest> Examiner::list_tests(std::size_t index) {
  const TestSet& set = suite_.test_sets.at(index);
  const Group* group = suite_.group_called(set.group);
  Case all{.conditions = (group != nullptr ? group->defaults : suite_.defaults).conditions,
           .hidden = true,
           .snippet = Snippet{Snippet::Kind::test, ""},
           .test_set = index,
           .group = set.group};
  const bool has_reference = !suite_.reference.empty();
  // A test's own limit is not known yet.
  if (has_reference) all.conditions.limits.time = std::max<Milliseconds>(all.conditions.limits.time, 20'000);
  auto stand_in = has_reference ? nullptr : subject(stand_in_for(set, suite_));
  // A starter may have gaps that do not compile.
  if (stand_in && !stand_in->build_for(all).built.ok) {
    if (auto empty = subject(empty_program_for(set, suite_)); empty->build_for(all).built.ok)
      stand_in = std::move(empty);
  }
  Subject& program = has_reference ? *unbuilt_reference() : *stand_in;
  const std::string key = digest_of("tests", program.identity_for(all), identity(), all.conditions);
  using Listed = std::vector<ListedTest>;
  if (auto known = workshop_.caches_builds() ? workshop_.cache().load<TestSet>(key) : std::nullopt)
    return known->listed.value_or(Listed{});

  const auto refuse = [&](const std::string& why) {
    fail("{}:{}: the tests do not run with {}: {}; {}", set.file, set.line,
         has_reference ? "the reference" : program.candidate().label, visible(why),
         has_reference ? "mend that, or add what they need to `libraries`, `provided` or `submission`"
                       : "give the suite a `reference:`");
  };
  const Build& build = program.build_for(all);
  if (!build.built.ok) refuse(why_not(build.built));
  if (!build.unfit_files.empty())
    refuse(build.unfit_files.begin()->first + ": " + build.unfit_files.begin()->second.text);
  TestSession session(set, build, request_for_tests(patient_request_for(all)), {}, {});
  session.run_all(program.launcher_of(build, all));
  if (!session.shared_name().empty() && set.command.empty())
    fail("{}:{}: two tests are called {}; rename one of them", set.file, set.line,
         in_quotes(session.shared_name(), 200));
  Listed tests = session.seen();
  for (const auto& [prefix, run] : session.breakdowns()) {
    const auto is_under_it = [&, &prefix = prefix](const ListedTest& test) {
      return test.name.starts_with(prefix);
    };
    if (std::ranges::none_of(tests, is_under_it)) refuse(why_not(run, all.conditions.limits));
  }
  std::erase_if(tests, [&](const ListedTest& test) {
    return session.was_skipped(test.name) ||
           std::ranges::any_of(set.left_out, [&](const std::string& pattern) {
             return pattern == test.name || names_test(pattern, test.name);
           });
  });
  if (tests.empty())
    fail("{}:{}: {} finds no test that it would run in these files; check the framework's name{}", set.file,
         set.line, set.framework, session.seen().empty() ? "" : ", or add `run-skipped: true`");
  if (workshop_.caches_builds()) workshop_.cache().store(key, TestSet{.listed = tests});
  return tests;
}

}  // namespace grader
