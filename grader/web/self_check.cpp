#include "web/self_check.hpp"

#include <fmt/format.h>

#include <random>

#include "report/browser_differences.hpp"
#include "report/browser_doubts.hpp"
#include "report/student_result.hpp"
#include "report/word_fault.hpp"
#include "source/assemble.hpp"
#include "source/file_kinds.hpp"
#include "source/notebook.hpp"
#include "source/source_file.hpp"
#include "store/saved.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "web/findings.hpp"

namespace grader {
namespace {

FileSet sources_among(const FileSet& files, const Suite& suite) {
  FileSet sources;
  for (const auto& [name, bytes] : files) {
    if (!stays_inside(name) || is_litter(name) ||
        !(may_be_source(suite.languages, name) || is_project_file(name)))
      continue;
    if (bytes.size() > largest_source_file)
      fail("{} is over {}, which is too large for source", visible(name), size_text(largest_source_file));
    sources[name] = bytes;
  }
  return sources;
}

[[noreturn]] void refuse_for_lack_of_source(const Suite& suite) {
  fail("there is no source that this task takes among these files; give {}",
       suite.submission.empty() ? "the file that holds your code" : join(suite.submission, " and "));
}

// A list is given other values. Anything else that draws goes by the clock.
Conditions with_another_secret(Conditions conditions, unsigned secret) {
  constexpr std::size_t values = 200;
  constexpr unsigned least_rand_max = 32767;
  std::mt19937 numbers(secret);
  if (!conditions.rand.script.empty()) conditions.rand.script.resize(values);
  for (auto& value : conditions.rand.script) value = static_cast<int>(numbers() % (least_rand_max + 1));
  conditions.clock =
      conditions.clock.value_or(default_clock) + static_cast<long long>(numbers() % 10'000'000);
  return conditions;
}

}  // namespace

SelfCheck::SelfCheck(const std::string& sealed_suite, Host host) {
  auto suite = unseal<Suite>("", sealed_suite);
  if (!suite) fail("this site's copy of the task is damaged; tell your instructor");
  // grader/course/pack/site.cpp has set these.
  has_hidden_cases_ = suite->is_in_part;
  for (Group& group : suite->groups) {
    if (std::exchange(group.student_files, std::nullopt)) mixed_groups_.push_back(group.name);
  }
  auto launcher = std::make_unique<BrowserLauncher>(std::move(host), suite->requirements.versions["python"]);
  launcher_ = launcher.get();
  examiner_ =
      std::make_unique<Examiner>(std::move(*suite), std::move(launcher), ExaminerOptions{.plain = true});
}

Subject& SelfCheck::subject() const {
  if (!subject_) fail("there is no program yet");
  return *subject_;
}

std::string SelfCheck::name_for(const std::string& text) const {
  return name_for_pasted(examiner_->suite(), text);
}

Json SelfCheck::read(const FileSet& files) const {
  const Suite& suite = examiner_->suite();
  Json sources = Json::array();
  for (const auto& [name, bytes] : sources_among(files, suite)) {
    const auto notebook = is_notebook(name) ? read_notebook(bytes) : std::nullopt;
    const std::string text = notebook ? notebook->text : read_source(bytes, suite.encoding).text;
    if (!is_project_file(name)) sources.push_back({{"name", json_text(name)}, {"text", json_text(text)}});
  }
  if (sources.empty()) refuse_for_lack_of_source(suite);
  return {{"sources", sources}};
}

Json SelfCheck::take(const FileSet& files) {
  const Suite& suite = examiner_->suite();
  subject_.reset();
  launcher_->doubt_about_the_source.clear();
  launcher_->begin_check(std::nullopt);
  const auto source = assemble(suite, sources_among(files, suite));
  if (!source) refuse_for_lack_of_source(suite);
  if (!runs_in_a_browser(source->language))
    fail("a program in {} cannot be checked in a browser; use `grader check`",
         capitalised(source->language.name));
  subject_ = examiner_->subject({source->main(), *source});
  return {{"language", source->language.name},
          {"played", std::ranges::any_of(suite.cases, &Case::is_played)}};
}

std::map<std::string, std::string> SelfCheck::doubts_about(const Suite& suite,
                                                           const Evidence& evidence) const {
  const Submission& source = *subject().candidate().submission();
  std::map<const Built*, std::string> of_builds;
  for (const Built& built : evidence.builds) {
    const std::string& noticed = launcher_->doubt_about_the_source;
    of_builds[&built] = built.ok && !noticed.empty() ? noticed : doubt_about_a_build(built, source);
  }
  std::map<std::string, std::string> doubts;
  for (const Case& each : suite.cases) {
    const auto run = evidence.runs.find(each.name);
    std::string doubt = of_builds[&evidence.built_for(each.name)];
    if (doubt.empty() && run != evidence.runs.end() && run->second.transcript.files.contains(doubt_file))
      doubt = run->second.transcript.files.at(doubt_file);
    if (has(mixed_groups_, each.group)) doubt = doubt_about_a_mixed_group(each.group);
    if (!doubt.empty()) doubts[each.name] = doubt;
  }
  return doubts;
}

Json SelfCheck::check(std::optional<std::size_t> stuck_run,
                      const std::function<void(std::size_t, std::size_t)>& on_progress) {
  Suite suite = examiner_->suite();
  PageFindings findings{.has_hidden_cases = has_hidden_cases_};
  std::erase_if(suite.rules, [&](const Rule& rule) {
    if (is_checked_in_a_browser(rule, subject().candidate().submission()->language)) return false;
    findings.unchecked_rules.push_back(rule);
    return true;
  });
  launcher_->begin_check(stuck_run);
  launcher_->calls_witnesses = true;
  std::size_t done = 0;
  const auto count_run = [&](const auto&...) {
    on_progress(++done, suite.cases.size());
    // The runs that follow only explain.
    if (done == suite.cases.size()) launcher_->calls_witnesses = false;
  };
  const Evidence nothing;
  const Evidence evidence = examiner_->examine(
      subject(), suite, {.records_steps = true, .earlier = &nothing, .on_each_run = count_run});
  findings.whole = result_for_student(evidence, suite);
  findings.doubts = doubts_about(suite, evidence);

  const auto part = [&](const std::function<bool(const Case&)>& is_in_it) -> std::optional<Result> {
    Suite some = suite;
    std::erase_if(some.cases, std::not_fn(is_in_it));
    if (some.cases.empty()) return std::nullopt;
    if (some.cases.size() == suite.cases.size()) return findings.whole;
    return result_for_student(
        examiner_->examine(subject(), some, {.records_steps = true, .earlier = &evidence}), some);
  };
  findings.sure = part([&](const Case& each) { return !findings.doubts.contains(each.name); });
  // With the student's files in place of the instructor's, a fault would be blamed on the wrong ones.
  findings.unsure = part([&](const Case& each) {
    return findings.doubts.contains(each.name) && !has(mixed_groups_, each.group);
  });
  return json_for_the_page(findings);
}

Json SelfCheck::play(const std::string& case_name, const Strings& lines, unsigned secret,
                     std::optional<std::size_t> stuck_run) {
  const Suite& suite = examiner_->suite();
  const auto named = std::ranges::find(suite.cases, case_name, &Case::name);
  const Conditions& conditions = (named == suite.cases.end() ? suite.defaults : *named).conditions;
  const Case wanted{.conditions = secret == 0 ? conditions : with_another_secret(conditions, secret)};
  if (const Built& built = subject().build_for(wanted).built; !built.ok) {
    const auto errors = std::ranges::count_if(built.diagnostics, &Diagnostic::is_error);
    if (errors == 1 && contains(built.log, "undefined reference to `main'"))
      fail(
          "your files have no main(), so there is no program to play; add one that calls your functions, or "
          "press Check");
    fail("your program does not build, so it cannot be run; press Check to see why");
  }
  launcher_->begin_check(stuck_run);
  RunRequest request{.conditions = wanted.conditions, .input = lines, .leaves_it_waiting = true};
  request.conditions.limits.output = std::min(request.conditions.limits.output, 128 * kilobyte);
  const Transcript run = subject().run(wanted, request);
  const std::string ending = run.exited_with(0) ? "ended" : word_ending(run, request.conditions.limits);
  const std::string doubt = run.files.contains(doubt_file) ? run.files.at(doubt_file) : "";
  return {{"turns", turns_json(run.output, run.typed)},
          {"doubt", json_text(doubt)},
          {"errors", json_text(run.errors)},
          {"ending", run.left_waiting ? "" : json_text("Your program " + ending + ".")}};
}

}  // namespace grader
