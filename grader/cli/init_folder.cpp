#include "cli/init_folder.hpp"

#include "explore/survey.hpp"
#include "judge/judge.hpp"
#include "os/files.hpp"
#include "source/file_kinds.hpp"
#include "store/suite_files.hpp"
#include "suite/scalars.hpp"
#include "text/error.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

FileSet files_of_assignment(const fs::path& folder) {
  constexpr std::size_t most_files = 5000;
  FileSet files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(folder);
    if (is_litter(name)) entry.disable_recursion_pending();
    if (is_litter(name) || !entry->is_regular_file()) continue;
    files[name] = entry->file_size() < megabyte ? decode(read_file(entry->path())).text : "";
    if (files.size() > most_files)
      fail("{}: this folder has over {} files; name that of one assignment", folder.string(), most_files);
  }
  return files;
}

// How the solution did on a draft.
struct Trial {
  std::size_t tests = 0;
  Strings failed;
  bool met_a_limit = false;
};

class Drafter {
 public:
  Drafter(const Invocation& call, Survey survey, fs::path out)
      : call_(call), found_(std::move(survey)), out_(std::move(out)), draft_(out_ / ".suite-draft.yaml") {}
  Drafter(const Drafter&) = delete;
  Drafter& operator=(const Drafter&) = delete;
  ~Drafter() {
    std::error_code ignored;
    fs::remove(draft_, ignored);
  }

  void write() {
    Trial best = with_more_tests(found_.solution.empty() ? run_unnamed() : run());
    if (best.met_a_limit) {
      has_wide_limits_ = true;
      best = run();
    }
    if (2 * best.failed.size() > best.tests)
      fail(
          "{}: {} fails {} of the {} tests, such as {}; if it is not the model solution, put that in a "
          "folder called solution",
          call_.operands[0], join(found_.solution, " "), best.failed.size(), best.tests,
          visible(best.failed.front()));
    left_out_ = best.failed;
    require_something_to_fail();
    write_atomically(out_ / "suite.yaml", text());
    tell(best.tests - left_out_.size());
  }

 private:
  [[nodiscard]] std::string paths_of(const Strings& names) const {
    Strings paths;
    for (const std::string& name : names)
      paths.push_back((fs::canonical(call_.operands[0]) / name)
                          .lexically_relative(fs::weakly_canonical(fs::absolute(out_))));
    return yaml_list(paths);
  }

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("format: {}\nname: {}\n", suite_format,
                                   yaml_scalar(fs::canonical(call_.operands[0]).filename().native()));
    const auto add = [&](const char* key, const Strings& names, const std::string& value) {
      if (!names.empty()) text += fmt::format("{}: {}\n", key, value);
    };
    add("submission", found_.submission, yaml_list(found_.submission));
    for (const auto& [key, names] : {std::pair{"reference", &found_.solution},
                                     {"starter", &found_.starter},
                                     {"provided", &found_.provided},
                                     {"libraries", &found_.libraries}})
      add(key, *names, paths_of(*names));
    if (has_wide_limits_) text += "limits: {time: 20s, memory: 1GB}  # for each test\n";
    text += fmt::format("tests:\n  {}: {}\n", found_.framework, paths_of(found_.tests));
    if (found_.has_skipped_tests) text += "  run-skipped: true\n";
    add("  define", defines_, yaml_list(defines_));
    add("  leave-out", left_out_, yaml_list(left_out_) + "  # the reference fails these");
    return text +
           "\n# Each test is worth 1. To change that, or to hide some:\n# cases:\n#   - {test: \"*name*\", "
           "points: 2, hidden: true}\n";
  }

  std::unique_ptr<Examiner> open() {
    write_atomically(draft_, text());
    try {
      return open_examiner(call_, load_suite(call_, draft_), Whose::own_work);
    } catch (const Error& error) {
      const std::string said = error.what();
      const std::size_t after = said.starts_with(draft_.native()) ? said.find(": ") + 2 : 0;
      fail("{}: {}\nNo suite was written. This is the one that was tried:\n{}", call_.operands[0],
           said.substr(after), text().substr(0, text().find("\n#")));
    }
  }

  Trial run() {
    const auto examiner = open();
    Trial trial{examiner->suite().cases.size()};
    if (found_.solution.empty()) return trial;
    for (const Case& each : examiner->suite().cases) {
      const Transcript run = examiner->reference(each).run(each);
      if (!passes(each, run)) trial.failed.push_back(each.snippet.value_or(Snippet{}).text);
      trial.met_a_limit = trial.met_a_limit || std::holds_alternative<Stopped>(run.ending);
    }
    return trial;
  }

  std::optional<Trial> attempt() {
    try {
      return run();
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // With nothing that is called a solution, the program that is there may be one, or the starter.
  Trial run_unnamed() {
    found_.solution = std::exchange(found_.starter, {});
    const std::optional<Trial> trial = attempt();
    if (trial && (trial->failed.empty() || trial->met_a_limit)) return *trial;
    found_.starter = std::exchange(found_.solution, {});
    if (!trial || 2 * trial->failed.size() >= trial->tests) return run();
    // Students are given the starter, so one that is nearly a solution is taken for neither.
    unclear_ = std::exchange(found_.starter, {});
    if (const auto without_it = attempt(); without_it && without_it->tests == trial->tests)
      return *without_it;
    fail(
        "{}: {} passes {} of the {} tests, and fails {}; put it in a folder called solution or starter, to "
        "say which it is",
        call_.operands[0], join(unclear_, " "), trial->tests - trial->failed.size(), trial->tests,
        visible(trial->failed.front()));
  }

  // A macro may switch on more tests, or benchmarks that do not build.
  Trial with_more_tests(Trial best) {
    const auto is_better = [&] {
      const auto trial = attempt();
      const bool has_more =
          trial && trial->tests > best.tests &&
          (trial->met_a_limit || trial->tests - trial->failed.size() > best.tests - best.failed.size());
      if (has_more) best = *trial;
      return has_more;
    };
    for (const std::string& macro : found_.defines) {
      defines_.push_back(macro);
      if (!is_better()) defines_.pop_back();
    }
    return best;
  }

  void require_something_to_fail() {
    const auto examiner = open();
    const Suite& suite = examiner->suite();
    const auto empty = examiner->subject(empty_program_for(suite.test_sets.front(), suite));
    if (std::ranges::all_of(suite.cases, [&](const Case& each) {
          return empty->build_for(each).built.ok && passes(each, empty->run(each));
        }))
      fail("{}: an empty program passes every test; check that {} is what they use", call_.operands[0],
           join(found_.submission, " "));
  }

  void tell(std::size_t tests) const {
    call_.out << fmt::format("Wrote {} with {} for {}{}.\n", visible((out_ / "suite.yaml").native()),
                             plural(tests, "test"), found_.framework,
                             found_.solution.empty() ? "" : ", which the model solution passes");
    const auto line = [&](const char* what, const Strings& names) {
      if (!names.empty())
        call_.out << fmt::format("  {:<18}{}\n", what, visible(shorten(join(names, ", "), 400)));
    };
    line("Tests:", found_.tests);
    line("Switched on:",
         found_.has_skipped_tests ? Strings{"those that were marked to be skipped"} : defines_);
    line("Model solution:", found_.solution.empty()
                                ? Strings{"none was found; add `reference:` if there is one"}
                                : found_.solution);
    line("Starter:", found_.starter);
    line("Students hand in:", found_.submission);
    line("Provided:", found_.provided);
    line("Libraries:", found_.libraries);
    line("Left, as failing:", left_out_);
    if (!unclear_.empty())
      line("Left, as unclear:",
           {join(unclear_, ", ") +
            ", which passes most tests but not all; add it as `reference:` or `starter:`"});
    line("Left, as unused:", found_.left);
    call_.out << fmt::format("Next, check a program: grader check {} PROGRAM\n", shell_word(out_.native()));
  }

  const Invocation& call_;
  Survey found_;
  fs::path out_;
  fs::path draft_;
  bool has_wide_limits_ = false;
  Strings defines_;
  Strings left_out_;
  Strings unclear_;
};

}  // namespace

bool init_from_tests(const Invocation& call) {
  const FileSet files = files_of_assignment(call.operands[0]);
  Survey survey = survey_of(files, bundled_languages());
  if (survey.framework.empty()) return false;
  const auto can_fail = [&](const std::string& name) {
    return name.ends_with(".py") &&
           RE2::PartialMatch(files.at(name), RE2(R"((?i)assert|\braise|\.(?:fail|warns)\b)", RE2::Latin1));
  };
  if (survey.framework == "pytest" && survey.libraries.empty() &&
      std::ranges::none_of(survey.tests, can_fail) && std::ranges::none_of(survey.provided, can_fail))
    fail(
        "{}: {} asserts nothing, so pytest would pass a wrong program; put an `assert` where it prints a "
        "failure",
        call.operands[0], survey.tests.front());
  const fs::path out = call.text("out", call.operands[0]);
  if (holds_a_suite(out)) fail("{} already holds a suite; choose another --out", out.string());
  Drafter(call, std::move(survey), out).write();
  return true;
}

}  // namespace grader
