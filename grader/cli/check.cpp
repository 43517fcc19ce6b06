#include <fmt/format.h>
#include <fnmatch.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <set>
#include <system_error>
#include <thread>

#include "cli/command.hpp"
#include "cli/guarded_stream.hpp"
#include "os/files.hpp"
#include "os/progress.hpp"
#include "report/formats/format.hpp"
#include "report/public_view.hpp"
#include "report/student_result.hpp"
#include "report/word_fault.hpp"
#include "source/file_kinds.hpp"
#include "store/source_files.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Strings format_names() {
  Strings names;
  for (const Format& format : formats()) names.push_back(format.name);
  return names;
}

const Format& format_called(std::string_view name) {
  return *std::ranges::find(formats(), name, &Format::name);
}

// Keeps the cases that match any of the globs, or all if there is no glob.
void select_cases(Suite& suite, const Strings& globs) {
  if (globs.empty()) return;
  Strings names;
  for (const Case& each : suite.cases) names.push_back(each.name);
  std::set<std::string> chosen;
  for (const std::string& glob : globs) {
    Strings matching = names;
    // A name that holds * or [ still selects just its own case.
    const bool exact = has(names, glob);
    std::erase_if(matching, [&](const std::string& name) {
      return exact ? name != glob : ::fnmatch(glob.c_str(), name.c_str(), 0) != 0;
    });
    if (matching.empty())
      fail("{}: no case matches --case {}; {}", suite.location, in_quotes(glob), suggest(glob, names));
    chosen.insert(matching.begin(), matching.end());
  }
  suite.is_in_part =
      std::erase_if(suite.cases, [&](const Case& each) { return !chosen.contains(each.name); }) > 0;
  if (suite.is_in_part) suite.rubric.manual.clear();
}

struct FileReport {
  const Format& format;
  fs::path path;
};

std::vector<FileReport> file_reports(const Invocation& call) {
  std::vector<FileReport> reports;
  for (const std::string& given : call.all("report")) {
    const std::size_t split = given.find_first_of("=:");
    const std::string format = given.substr(0, split);
    if (split == std::string::npos || split + 1 == given.size())
      fail("--report {}: write FORMAT=FILE, as in junit=report.xml", given);
    if (!has(format_names(), format))
      fail("--report: there is no format {}; {}", in_quotes(format), suggest(format, format_names()));
    reports.push_back({format_called(format), given.substr(split + 1)});
  }
  return reports;
}

// A wrapper script says how it was called, so that the command we suggest is one that the user has.
std::string rerun_command(const Invocation& call, const std::string& name) {
  const char* wrapper = std::getenv("GRADER_CHECK_COMMAND");
  Strings words{wrapper != nullptr ? wrapper : "grader check " + shell_word(call.operands[0])};
  for (std::size_t i = 1; i < call.operands.size(); ++i) words.push_back(shell_word(call.operands[i]));
  for (const std::string& path : call.all("allow")) words.push_back("--allow " + shell_word(path));
  for (const std::string option : {"no-sandbox", "partial-sandbox"}) {
    if (call.has_option(option)) words.push_back("--" + option);
  }
  words.push_back((name.starts_with('-') ? "--case=" : "--case ") + shell_word(name));
  if (call.after_dashes) words.emplace_back("--");
  for (const std::string& word : call.after_dashes.value_or(Strings{})) words.push_back(shell_word(word));
  return join(words, " ");
}

std::string render(const Format& format, const Result& result, const TextStyle& style) {
  const char* summary = format.summarise == nullptr ? nullptr : std::getenv(format.summary_variable.c_str());
  if (summary != nullptr && *summary != '\0')
    std::ofstream(summary, std::ios::app) << format.summarise(result);
  std::random_device random;
  std::error_code ignored;
  const std::string text = format.write(
      result, {style, fs::current_path(ignored), digest_of(random(), random(), random(), random())});
  // A file may be shown in a log later.
  return format.gives_commands ? text : defused(text);
}

Result grade_candidate(const Invocation& call, const Format& format, Examiner& examiner) try {
  const Suite& suite = examiner.suite();
  const auto nothing_but = [&](const std::string& problem) {
    return nothing_to_grade(
        suite, "submission",
        fmt::format("{}. Hand in {} itself.", problem,
                    suite.submission.empty() ? "the source file" : join(suite.submission, " and ")));
  };
  std::optional<Candidate> candidate;
  try {
    candidate = candidate_from(call, suite, 1);
  } catch (const NoSource& error) {
    if (!format.always_answers) throw;
    return nothing_but(error.problem);
  } catch (const Error& error) {
    if (!format.always_answers) throw;
    return nothing_but(error.what());
  }
  examiner.complete_cases();
  Progress progress(call.errors, "Running cases", suite.cases.size(), Progress::Show::when_slow);
  const auto on_each_run = [&](const Case& wanted, const std::optional<Run>& run) {
    const Ending ending = run ? run->transcript.ending : Ending{};
    if (!wanted.hidden && (ending == Ending(Stopped::cpu_time) || ending == Ending(Stopped::wall_time))) {
      progress.advise("A case ran out of time. To see why without waiting, press Ctrl-C and run: " +
                      visible(rerun_command(call, wanted.name)));
    }
    progress.step();
  };
  const bool shows_all = call.has_option("show-hidden");
  // The search for its cause takes a second or two.
  const auto on_failure = [&](const Evidence& so_far) {
    if (!progress.is_at_a_terminal() || format.name != "text" || suite.help == Help::none) return;
    const Result first = shows_all ? result_of(so_far, suite) : result_for_student(so_far, suite);
    if (first.mistakes.empty() || !first.ungradable.empty()) return;
    const Mistake& mistake = first.mistakes.front();
    progress.say(fmt::format("Case {} fails. {} Looking for the cause...",
                             visible(first.cases[mistake.example].wanted.name),
                             visible(word(mistake.fault).message)));
  };
  const Evidence evidence =
      examiner.examine(*examiner.subject(std::move(*candidate)), {.jobs = examiner.jobs(),
                                                                  .with_hidden = shows_all,
                                                                  .for_students = !shows_all,
                                                                  .tries_fixes = suite.help != Help::none,
                                                                  .records_steps = call.has_option("steps"),
                                                                  .on_each_run = on_each_run,
                                                                  .on_failure = on_failure});
  Result result = shows_all ? result_of(evidence, suite) : result_for_student(evidence, suite);
  for (Mistake& each : result.mistakes) {
    if (!call.has_option("steps")) each.steps.clear();
  }
  return result;
} catch (const SecretError& error) {
  if (call.has_option("show-hidden")) throw;
  fail("{}. That is the suite's fault; its author can add --show-hidden to see why", error.outline);
}

int check_once(const Invocation& call) {
  const Format& format = format_called(call.choice("format", format_names()));
  const auto reports = file_reports(call);
  Suite suite = with_rubric_option(call, load_suite(call, call.operands[0]));
  // Whoever keeps a secret, or reports to a service, is not the program's author.
  const bool is_for_another =
      format.always_answers || (has_secrets(suite) && !call.has_option("show-hidden"));
  select_cases(suite, call.all("case"));
  for (Case& each : suite.cases) each.hidden = each.hidden && !call.has_option("show-hidden");
  if (call.has_option("show-hidden")) suite.help = Help::fix;
  const auto examiner =
      open_examiner(call, std::move(suite), is_for_another ? Whose::other_peoples : Whose::own_work);
  const Result result = grade_candidate(call, format, *examiner);

  TextStyle style{.verbose = call.has_option("verbose"),
                  .shows_steps = call.has_option("steps"),
                  .rerun = [&](const std::string& name) { return rerun_command(call, name); }};
  for (const FileReport& report : reports)
    write_atomically(report.path, render(report.format, result, style));
  style.colour = wants_colour(call);
  GuardedStream::write_commands(call.out, render(format, result, style));
  // What a person makes of one dialogue cannot undo another that failed.
  const auto& cases = result.cases;
  const bool has_failed_a_player = std::ranges::any_of(cases, [](const CaseStory& each) {
    return each.actual.ruling && each.verdict == Verdict::wrong_output;
  });
  if (result.ungradable.empty() || has_failed_a_player)
    return result.is_perfect() ? exit_well : exit_fell_short;
  if (format.name != "text") call.errors << "grader: " << visible(result.ungradable) << "\n";
  return exit_could_not;
}

// Looking at times and sizes works on every file system, also a Windows drive under WSL, where inotify does
// not.
std::string state_of_files(const Invocation& call) {
  Digest digest;
  std::error_code ignored;
  const auto add = [&](const fs::path& path) {
    digest.add(path.native(), fs::last_write_time(path, ignored).time_since_epoch().count(),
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
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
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
  load_suite(call, call.operands[0]);
  watch(call);
}

}  // namespace

Command check_command() {
  Strings names = format_names();
  names.front() += " (default)";
  return {"check",
          "grade one program, and show where it first goes wrong",
          {"SUITE CANDIDATE...      (source files, a folder, a zip, or a built program)",
           "SUITE -- COMMAND...     (anything else)"},
          "lab1 main.cpp",
          1,
          any_number,
          with_running_options(
              {{"format", "FORMAT", join(names, ", ")},
               {"report", "FORMAT=FILE", "also write a report to a file"},
               {"case", "GLOB", "run only the cases whose names match"},
               rubric_option,
               {"steps", "", "show the last lines that ran before each mistake, and what they changed"},
               {"verbose,v", "", "show every case"},
               {"watch", "", "check again whenever a file is saved"},
               {"show-hidden", "", "show hidden cases, mixed builds and fixes in full, for instructors"}}),
          run_check};
}

}  // namespace grader
