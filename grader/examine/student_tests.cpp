#include "examine/student_tests.hpp"

#include "examine/test_runs.hpp"
#include "judge/judge.hpp"
#include "source/compose.hpp"
#include "source/placing.hpp"
#include "source/source_file.hpp"
#include "text/regex.hpp"
#include "toolchain/test_builds.hpp"

namespace grader {
namespace {

FileSet tests_handed_in(const Submission& student, const TestSet& set) {
  FileSet tests;
  for (const std::string& asked : set.students_files) {
    const auto name = handed_in_as(student, set.students_files, asked);
    if (name && contains(lower(*name), lower(without_extension(base_name(asked)))))
      tests[asked] = student.files.at(*name).saved;
  }
  return tests;
}

// A wrong program has only the files that differ. A lone file is the main one, whatever its name.
Submission with_bug(Submission model, const FileSet& bug, const Suite& suite) {
  for (const auto& [name, bytes] : bug) {
    auto file = std::ranges::find_if(model.files, [&, &name = name](const auto& each) {
      return base_name(each.first) == base_name(name);
    });
    const std::string place = file != model.files.end() ? file->first : bug.size() == 1 ? model.main() : name;
    model.files[place] = read_source(bytes, suite.encoding);
  }
  return model;
}

}  // namespace

Build build_students_tests(const Submission& student, const Submission* model, const std::string& bug,
                           const Suite& suite, const BuildOptions& options, Workshop& workshop) {
  const TestSet& set = suite.test_sets.at(options.target.test_set.value_or(0));
  const FileSet tests = tests_handed_in(student, set);
  if (model == nullptr) return {.built = {.lack = Built::Lack::source}};
  if (tests.empty()) return {.built = {.lack = Built::Lack::file, .absent_files = set.students_files}};
  Submission program =
      compose(bug.empty() ? *model : with_bug(*model, set.bugs.at(bug), suite), suite, {}, nullptr).source;
  Strings asked = suite.submission;
  std::erase_if(asked, [&](const std::string& name) { return has(set.students_files, name); });
  place_as_asked(program, asked);
  for (auto& [name, file] : program.files)
    file.owner = file.is_students() ? SourceFile::Owner::reference : file.owner;
  Build build = build_with_tests(std::move(program), tests, set, suite, options, workshop);
  std::map<std::string, std::string> handed_in;
  for (const auto& [name, file] : student.files) {
    for (const auto& [asked_name, bytes] : tests)
      handed_in[asked_name] = file.saved == bytes ? name : handed_in[asked_name];
  }
  give_back_names(build, handed_in);
  build.built.can = {};
  return build;
}

Catch run_students_tests(const Submission& student, const TestSet& set, const Build& build,
                         const RunRequest& request, const RunOnce& launch) {
  const TestSet theirs{.framework = set.framework};
  RunRequest secret = request_for_tests(request);
  secret.is_hidden = true;
  TestSession session(theirs, build, secret, {}, {});
  session.run_all(launch);
  Catch found;
  if (!session.breakdowns().empty()) found.failed = "";
  for (const ListedTest& test : session.seen()) {
    if (session.was_skipped(test.name)) continue;
    ++found.tests;
    if (found.failed || passes(Case{}, session.result_of(test.name, launch))) continue;
    static const RE2 own_part(R"(([^.:\[\]]+)(?:\[.*)?$)");
    std::string name;
    RE2::PartialMatch(test.name, own_part, &name);
    const auto spells_it = [&](const auto& file) { return contains(file.second.text, name); };
    found.failed = std::ranges::any_of(student.files, spells_it) ? name : "";
  }
  return found;
}

Transcript verdict_on_tests(const Catch& on_reference, const std::function<Catch()>& on_bug) {
  using enum FailedCheck::Kind;
  if (on_reference.failed)
    return {.failed_check = FailedCheck{.message = *on_reference.failed, .kind = false_alarm}};
  if (on_reference.tests == 0) return {.failed_check = FailedCheck{.kind = no_tests}};
  return on_bug().failed ? Transcript{} : Transcript{.failed_check = FailedCheck{.kind = not_caught}};
}

}  // namespace grader
