#include "toolchain/test_builds.hpp"

#include "source/compose.hpp"
#include "source/file_kinds.hpp"
#include "source/source_file.hpp"
#include "source/test_files.hpp"
#include "text/error.hpp"
#include "text/regex.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

std::string as_a_literal(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '"' || c == '\\' || c < ' '; }, '\'');
  return '"' + text + '"';
}

Unfit unfit_from(const Diagnostic& error) {
  const auto symbol =
      std::ranges::find_if(error.notes, [](const std::string& note) { return note.starts_with("symbol"); });
  return {error.subject,
          error.text + (symbol == error.notes.end() ? "" : ": " + join(words_of(symbol->substr(7)), " "))};
}

class Joiner {
 public:
  Joiner(TestJob job, const Suite& suite) : job_(std::move(job)), suite_(suite) {}

  Build build(Workshop& workshop) {
    constexpr int most_builds = 8;
    for (int builds = 1;; ++builds) {
      const auto has_tests = [&](const std::string& unit) { return has(job_.tests, unit); };
      const bool is_empty = !unfit_files_.empty() && std::ranges::none_of(job_.source.units, has_tests);
      if (is_empty) return {.built = {.unfit = unfit_files_.begin()->second}};
      Build build = framework_of(job_.set).build(job_, workshop);
      build.unfit_files = unfit_files_;
      if (build.built.ok || build.built.stopped || builds == most_builds || !mend(build)) return build;
    }
  }

 private:
  bool mend(const Build& failed) {
    const auto is_in_the_program = [](const Diagnostic& each) { return each.is_error() && each.place; };
    if (std::ranges::any_of(failed.built.diagnostics, is_in_the_program) || failed.errors_in_secrets.empty())
      return leave_out_the_unasked();
    const Submission before = job_.source;
    for (const Diagnostic& error : failed.errors_in_secrets) set_aside(error, before);
    return job_.source != before || leave_out_the_unasked();
  }

  bool leave_out_the_unasked() {
    Submission& source = job_.source;
    return std::erase_if(source.units, [&](const std::string& unit) {
             const bool goes = !suite_.submission.empty() && source.files.at(unit).is_students() &&
                               !has(suite_.submission, unit) && source.language.is_linked();
             return goes && source.files.erase(unit) > 0;
           }) > 0;
  }

  void set_aside(const Diagnostic& error, const Submission& before) {
    const Place place = error.place.value_or(Place{});
    const auto name = std::ranges::find(job_.tests, base_name(place.file), base_name);
    if (name == job_.tests.end() || !job_.source.files.contains(*name)) return;
    SourceFile& file = job_.source.files.at(*name);
    const Unfit unfit = unfit_from(error);
    const std::string& statement = framework_of(job_.set).unfit_statement;
    for (const BracedFunction& each :
         statement.empty() ? std::vector<BracedFunction>{} : braced_functions_in(file.text)) {
      if (place.line < each.first_line || place.line > each.last_line) continue;
      if (!contains(file.text.substr(each.body, each.end - each.body), "grader_")) {
        file.saved = file.text = with_body(
            file.text, each,
            fmt::format(fmt::runtime(statement), as_a_literal(unfit.subject), as_a_literal(unfit.text)));
        return;
      }
      // Otherwise it is the function's head that is at fault.
      if (file.text != before.text_of(*name)) return;
    }
    unfit_files_.emplace(*name, unfit);
    std::erase(job_.source.units, *name);
    job_.source.files.erase(*name);
  }

  TestJob job_;
  const Suite& suite_;
  std::map<std::string, Unfit> unfit_files_;
};

}  // namespace

std::string without_skip_marks(std::string text, const Framework& framework) {
  const RE2 mark("(" + framework.skip_mark + ")", RE2::Latin1);
  for (re2::StringPiece found; !framework.skip_mark.empty() && RE2::PartialMatch(text, mark, &found);)
    text.replace(static_cast<std::size_t>(found.data() - text.data()), found.size(),
                 static_cast<std::size_t>(std::ranges::count(found, '\n')), '\n');
  return text;
}

const Framework& framework_of(const TestSet& set) {
  const auto found = std::ranges::find(frameworks(), set.framework, &Framework::name);
  if (found == frameworks().end()) fail("{}:{}: {} cannot be run here", set.file, set.line, set.framework);
  return *found;
}

void fail_for_want_of(const TestSet& set, std::string_view what, std::string_view package) {
  fail(
      "{}:{}: these tests need {}, which is not installed; install the package {}, or name it in `libraries`",
      set.file, set.line, what, package);
}

Build build_with_tests(Submission program, const FileSet& tests, const TestSet& set, const Suite& suite,
                       BuildOptions options, Workshop& workshop) {
  const Framework& framework = framework_of(set);
  const auto language = std::ranges::find(suite.languages, framework.language, &Language::name);
  if (language != suite.languages.end() && language->name != program.language.name &&
      !(language->is_linked() && program.language.is_linked()))
    return {.built = {.lack = Built::Lack::same_language}};
  options.target.has_snippets = false;
  options.snippets.clear();
  TestJob job{set, suite.languages, std::move(program), {}, options};
  for (const auto& [name, bytes] : tests) {
    if (!may_be_source(suite.languages, name) || set.framework == "doctest") {
      job.data[name] = bytes;
      continue;
    }
    SourceFile& file = job.source.files[job.tests.emplace_back(name)] = read_source(bytes, suite.encoding);
    if (set.runs_skipped) file.saved = file.text = without_skip_marks(file.text, framework);
    file.owner = set.is_students() ? SourceFile::Owner::student : SourceFile::Owner::reference;
  }
  choose_units(job.source, job.source.main());
  std::erase_if(job.source.units, [&](const std::string& unit) {
    return has(job.source.language.headers, extension_of(unit));
  });
  Build build = set.is_students() ? framework.build(job, workshop) : Joiner(job, suite).build(workshop);
  for (const auto& [name, bytes] : job.data) build.laid_in.emplace(build.data_folder + name, bytes);
  return build;
}

void give_back_names(Build& build, const std::map<std::string, std::string>& old_names) {
  const auto restore = [&](std::string& name) {
    name = old_names.contains(name) ? old_names.at(name) : name;
  };
  for (auto& [name, own] : build.own_names) restore(own);
  std::ranges::for_each(build.built.units, restore);
  std::ranges::for_each(build.built.used, restore);
  std::ranges::sort(build.built.used);
  for (Diagnostic& each : build.built.diagnostics) {
    if (each.place) restore(each.place->file);
    if (each.reached_from) restore(each.reached_from->file);
  }
}

FileSet test_files_for(const Target& target, const Suite& suite) {
  const TestSet& set = suite.test_sets.at(target.test_set.value_or(0));
  std::vector<ListedTest> hidden;
  // Another set may have the same file.
  for (const TestSet& each : suite.test_sets) append(hidden, each.listed.value_or(std::vector<ListedTest>{}));
  std::erase_if(hidden, [&](const ListedTest& test) {
    const auto shows_it = [&](const Case& each) {
      return !each.hidden && each.test_set == target.test_set && each.snippet &&
             each.snippet->text == test.name;
    };
    return target.hidden || !test.is_hidden || std::ranges::any_of(suite.cases, shows_it);
  });
  return without_tests(set, hidden, suite.languages);
}

}  // namespace grader
