#include "web/self_check.hpp"

#include <fmt/format.h>

#include "report/formats/terminal.hpp"
#include "report/pages.hpp"
#include "report/student_result.hpp"
#include "source/assemble.hpp"
#include "source/file_kinds.hpp"
#include "store/saved.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Json places_in(const Result& result) {
  Json places = Json::array();
  const auto add = [&](const auto& source) {
    places.push_back({{"file", json_text(source.file)}, {"line", source.line}});
  };
  if (const BuildError* error = result.fatal_error()) add(error->source);
  for (const Mistake& mistake : result.mistakes) {
    for (const Pointer& pointer : mistake.pointers) add(pointer.source);
  }
  return places;
}

}  // namespace

SelfCheck::SelfCheck(const std::string& sealed_suite, Host host) {
  auto suite = unseal<Suite>("", sealed_suite);
  if (!suite) fail("this site's copy of the task is damaged; tell your instructor");
  auto launcher = std::make_unique<BrowserLauncher>(std::move(host));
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

Json SelfCheck::take(const FileSet& files) {
  const Suite& suite = examiner_->suite();
  subject_.reset();
  FileSet sources;
  for (const auto& [name, bytes] : files) {
    if (!stays_inside(name) || is_litter(name) ||
        !(may_be_source(suite.languages, name) || is_project_file(name)))
      continue;
    if (bytes.size() > largest_source_file)
      fail("{} is over {}, which is too large for source", visible(name), size_text(largest_source_file));
    sources[name] = bytes;
  }
  const auto source = assemble(suite, sources);
  if (!source)
    fail("there is no source that this task takes among these files; give {}",
         suite.submission.empty() ? "the file that holds your code" : join(suite.submission, " and "));
  if (!runs_in_a_browser(source->language))
    fail("a program in {} cannot be checked in a browser; use `grader check`",
         capitalised(source->language.name));
  Json texts = Json::array();
  for (const auto& [name, file] : source->files) {
    if (file.is_students())
      texts.insert(name == source->main() ? texts.begin() : texts.end(),
                   Json{{"name", json_text(name)}, {"text", json_text(file.text)}});
  }
  subject_ = examiner_->subject({source->main(), *source});
  return {{"language", source->language.name},
          {"sources", texts},
          {"played", std::ranges::any_of(suite.cases, &Case::is_played)}};
}

Json SelfCheck::check(std::optional<std::size_t> stuck_run,
                      const std::function<void(std::size_t, std::size_t)>& on_progress) {
  const Submission& source = *subject().candidate().submission();
  Suite suite = examiner_->suite();
  Strings unchecked;
  Strings costly;
  std::erase_if(suite.rules, [&](const Rule& rule) {
    const bool is_checked = is_checked_in_a_browser(rule, source.language);
    if (!is_checked) unchecked.push_back(rule.name);
    if (!is_checked && rule.deduction > 0) costly.push_back(rule.name);
    return !is_checked;
  });
  launcher_->begin_check(stuck_run);
  std::size_t done = 0;
  Result result = result_for_student(
      examiner_->examine(subject(), suite,
                         {.records_steps = true,
                          .on_each_run = [&](const auto&...) { on_progress(++done, suite.cases.size()); }}),
      suite);
  const Json report = result_json(result);
  for (const std::string& name : unchecked)
    result.rules.push_back({.name = name, .message = "Not checked in a browser. It still counts."});
  const bool passed = result.built && result.cases_passed() == result.cases.size();
  Strings doubts = result.built ? includes_that_gcc_will_miss(source) : Strings{};
  const bool is_perfect = result.is_perfect() && doubts.empty();
  if (!passed) append(doubts, doubts_in_a_browser(source, result, launcher_->troubles()));
  if (!costly.empty())
    doubts.push_back(
        fmt::format("This score leaves out rules that can cost points, and cannot be checked here: {}.",
                    join(costly, ", ")));
  const std::string breakdown =
      result.breakdown.size() > 1 ? mark_html({result.marks.score, suite.max_score(), result.breakdown}) : "";
  return {{"headline", json_text(lines_of(text_report(result, {.is_sent_back = true})).front())},
          {"perfect", is_perfect},
          {"doubts", json_texts(doubts)},
          {"html", json_text(findings_html(result, Audience::student) +
                             (result.ungradable.empty() ? breakdown : ""))},
          {"places", places_in(result)},
          {"report", report}};
}

Json SelfCheck::play(const std::string& case_name, const Strings& lines,
                     std::optional<std::size_t> stuck_run) {
  const Suite& suite = examiner_->suite();
  const auto named = std::ranges::find(suite.cases, case_name, &Case::name);
  const Case wanted{.conditions = (named == suite.cases.end() ? suite.defaults : *named).conditions};
  if (!subject().build_for(wanted).built.ok) fail("your program does not build, so it cannot be run");
  launcher_->begin_check(stuck_run);
  RunRequest request{.conditions = wanted.conditions, .input = lines, .leaves_it_waiting = true};
  request.conditions.limits.output = std::min(request.conditions.limits.output, 128 * kilobyte);
  const Transcript run = subject().run(wanted, request);
  const std::string ending = run.exited_with(0) ? "ended" : word_ending(run, request.conditions.limits);
  return {{"turns", turns_json(run.output, run.typed)},
          {"errors", json_text(run.errors)},
          {"ending", run.left_waiting ? "" : json_text("Your program " + ending + ".")}};
}

}  // namespace grader
