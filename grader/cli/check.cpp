#include <fstream>
#include <random>
#include <thread>

#include "cli/command.hpp"
#include "report/json.hpp"
#include "report/progress.hpp"
#include "report/services.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

const Strings formats{"text", "json", "junit", "tap", "github", "gradescope"};

struct FileReport {
  std::string format;
  fs::path path;
};

std::vector<FileReport> file_reports(const Invocation& call) {
  std::vector<FileReport> reports;
  for (const std::string& given : call.all("report")) {
    const std::size_t split = given.find_first_of("=:");
    const std::string format = given.substr(0, split);
    if (split == std::string::npos || split + 1 == given.size())
      fail("--report {}: write FORMAT=FILE, as in junit=report.xml", given);
    if (!has(formats, format))
      fail("--report: there is no format {}; {}", in_quotes(format), suggest(format, formats));
    reports.push_back({format, given.substr(split + 1)});
  }
  return reports;
}

// A wrapper script says how it was called, so that the command we suggest is one that the user has.
std::string rerun_command(const Invocation& call, const std::string& name) {
  const char* wrapper = std::getenv("GRADER_CHECK_COMMAND");
  Strings words{wrapper != nullptr ? wrapper : "grader check " + shell_word(call.operands[0])};
  for (std::size_t i = 1; i < call.operands.size(); ++i) words.push_back(shell_word(call.operands[i]));
  for (const std::string& path : call.all("allow")) words.push_back("--allow " + shell_word(path));
  if (call.has_option("no-sandbox")) words.emplace_back("--no-sandbox");
  words.push_back((name.starts_with('-') ? "--case=" : "--case ") + shell_word(name));
  if (call.after_dashes) words.emplace_back("--");
  for (const std::string& word : call.after_dashes.value_or(Strings{})) words.push_back(shell_word(word));
  return join(words, " ");
}

std::string render(const std::string& format, const Result& result, const TextStyle& style) {
  if (format == "json") return dump(result_json(result));
  if (format == "junit") return junit_report(result);
  if (format == "tap") return tap_report(result);
  if (format == "gradescope") return gradescope_report(result);
  if (format == "text") return text_report(result, style);
  if (const char* summary = std::getenv("GITHUB_STEP_SUMMARY"); summary != nullptr && *summary != '\0') {
    std::ofstream(summary, std::ios::app) << github_summary(result);
  }
  std::random_device random;
  return github_report(result, style, digest_of(random(), random(), random(), random()));
}

Result grade_candidate(const Invocation& call, Grader& grader) {
  std::optional<Candidate> candidate;
  try {
    candidate = candidate_from(call, grader.suite(), 1);
  } catch (const Error& error) {
    // Gradescope needs a result whatever was handed in.
    if (call.text("format") != "gradescope") throw;
    const std::string_view reason = error.what();
    const std::string& asked = grader.suite().submission;
    return grader.nothing_to_grade("submission",
                                   fmt::format("{}. Hand in {} itself.", reason.substr(0, reason.find(';')),
                                               asked.empty() ? "the source file" : asked));
  }
  grader.complete_cases();
  Progress progress(call.errors, "Running cases", grader.suite().cases.size(), Progress::Show::when_slow);
  return grader.grade(*grader.subject(std::move(*candidate)), {.jobs = grader.jobs(),
                                                               .with_hidden = call.has_option("show-hidden"),
                                                               .on_each_case = [&] { progress.step(); }});
}

int check_once(const Invocation& call) {
  const std::string format = call.choice("format", formats);
  const auto reports = file_reports(call);
  Suite suite = load_suite(call.operands[0]);
  select_cases(suite, call.all("case"));
  for (Case& each : suite.cases) each.hidden = each.hidden && !call.has_option("show-hidden");
  const auto grader = open_grader(call, std::move(suite), Whose::own_work);
  const Result result = without_hidden(grade_candidate(call, *grader));

  TextStyle style{false, call.has_option("verbose"),
                  [&](const std::string& name) { return rerun_command(call, name); }};
  for (const FileReport& report : reports)
    write_atomically(report.path, render(report.format, result, style));
  style.colour = wants_colour(call);
  call.out << render(format, result, style);
  if (result.ungradable.empty()) return result.is_perfect() ? exit_well : exit_fell_short;
  if (format != "text") call.errors << "grader: " << visible(result.ungradable) << "\n";
  return exit_could_not;
}

// Looking at times and sizes works on every file system, also a Windows drive under WSL, where inotify does
// not.
std::string state_of_files(const Invocation& call) {
  Digest digest;
  std::error_code ignored;
  const auto add = [&](const fs::path& path) {
    digest.add(path.native(), fs::last_write_time(path, ignored).time_since_epoch(),
               fs::file_size(path, ignored));
  };
  Strings named = call.operands;
  append(named, call.after_dashes.value_or(Strings{}));
  for (const fs::path path : named) {
    if (fs::is_regular_file(path, ignored)) add(path);
    const bool is_folder = fs::is_directory(path, ignored);
    for (fs::recursive_directory_iterator
             entry(is_folder ? path : fs::absolute(path, ignored).parent_path(), ignored),
         end;
         entry != end; entry.increment(ignored)) {
      const std::string name = entry->path().filename();
      if (!is_folder || is_litter(name)) entry.disable_recursion_pending();
      const bool matters =
          one_of(extension_of(name), {".h", ".hpp"}) ||
          (is_folder && (language_of(bundled_languages(), name) != nullptr || name.ends_with("ml")));
      if (matters && !name.ends_with(".xml")) add(entry->path());
    }
  }
  return digest.hex();
}

[[noreturn]] void watch(const Invocation& call) {
  for (std::string checked;;) {
    const std::string before = state_of_files(call);
    std::this_thread::sleep_for(milliseconds(150));
    // An editor may save in several steps, so the files must have settled.
    if (before == checked || state_of_files(call) != before) continue;
    checked = before;
    if (wants_colour(call)) call.out << "\x1b[H\x1b[2J";
    try {
      check_once(call);
    } catch (const Error& error) {
      call.errors << "grader: " << visible_lines(error.what()) << "\n";
    }
    call.out.flush();
    call.errors << "\nWatching for changes. Press Ctrl-C to stop.\n";
  }
}

int run_check(const Invocation& call) {
  if (!call.has_option("watch")) return check_once(call);
  load_suite(call.operands[0]);
  watch(call);
}

}  // namespace

Command check_command() {
  return {
      "check",
      "grade one program, and show where it first goes wrong",
      {"SUITE CANDIDATE...      (source files, a folder, or a built program)",
       "SUITE -- COMMAND...     (anything else)"},
      "hilo hilo.cpp",
      1,
      any_number,
      with_running_options({{"format", "FORMAT", "text (default), json, junit, tap, github or gradescope"},
                            {"report", "FORMAT=FILE", "also write a report to a file"},
                            {"case", "GLOB", "run only the cases whose names match"},
                            {"verbose,v", "", "show every case"},
                            {"watch", "", "check again whenever a file is saved"},
                            {"show-hidden", "", "explain hidden cases too, for instructors"}}),
      run_check};
}

}  // namespace grader
