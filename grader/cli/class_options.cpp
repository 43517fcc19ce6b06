#include "cli/class_options.hpp"

#include "classroom/older_programs.hpp"
#include "os/files.hpp"
#include "os/local_time.hpp"
#include "source/file_kinds.hpp"
#include "source/source_file.hpp"
#include "text/unicode.hpp"

namespace grader {

namespace {

Strings kinds_of_download() {
  Strings names;
  for (const Lms& lms : known_lms()) names.push_back(lms.name);
  std::ranges::sort(names);
  append(names, Strings{"folder", "git"});
  return names;
}

}  // namespace

Option from_option() {
  return {"from", "LMS", join(kinds_of_download(), ", ") + ": what it is; git for clones"};
}

IntakeOptions intake_options_from(const Invocation& call) {
  for (const Option& option : {prefix_option, usernames_option, recorded_option}) {
    if (call.has_option(option.name) && call.text("from") != "git")
      fail("--{} is for a folder of clones; add --from git", option.name);
  }
  return {.charset = call.text("charset", "CP437"),
          .due = call.has_option("due") ? std::optional(parse_time(call.text("due"), "--due")) : std::nullopt,
          .skipped_folder = call.text("out"),
          .lms = call.has_option("from") ? call.choice("from", kinds_of_download()) : "",
          .assignment = call.text("assignment"),
          .trusts_file_times = call.has_option("file-times"),
          .prefix = call.text("prefix"),
          .user_names = call.text("usernames"),
          .recorded = call.text("recorded"),
          .jobs = jobs_from(call)};
}

void require_a_deadline(const Roll& roll, const Rubric& rubric) {
  if (rubric.late && rubric.late->has_a_cost() && !roll.due)
    fail("{}:{}: `late` needs a deadline; add `due: 2025-03-04 23:59`, or give --due to `grader batch`",
         rubric.late->file, rubric.late->line);
}

std::optional<double> out_of_from(const Invocation& call) {
  if (!call.has_option("out-of")) return std::nullopt;
  const auto points = number_in_cell(call.text("out-of"));
  if (points.value_or(0) <= 0)
    fail("--out-of cannot be {}; give a number of points, such as 20", in_quotes(call.text("out-of")));
  return points;
}

std::optional<RosterFile> roster_file_from(const Invocation& call) {
  if (!call.has_option("roster")) return std::nullopt;
  return RosterFile{call.text("roster"), read_roster(call.text("roster")), call.text("column"),
                    out_of_from(call)};
}

std::optional<Roster> roster_for(const std::optional<RosterFile>& file, Roll& roll, const Suite& suite) {
  if (!file) return std::nullopt;
  Roster roster(*file, roll, suite.name);
  roster.inform(roll);
  return roster;
}

Strings starters_from(const Invocation& call, const Suite& suite) {
  Strings texts;
  for (const auto& [name, bytes] : suite.starter_files)
    texts.push_back(read_source(bytes, suite.encoding).text);
  for (const std::string& path : call.all("starter")) {
    std::vector<fs::path> files{path};
    if (fs::is_directory(path)) files.assign(fs::recursive_directory_iterator(path), {});
    for (const fs::path& file : files) {
      if (file == path || may_be_source(suite.languages, file))
        texts.push_back(read_source(read_file(file, largest_source_file), suite.encoding).text);
    }
  }
  return texts;
}

OlderPrograms older_programs_from(const Invocation& call, const Suite& suite) {
  OlderPrograms programs;
  for (const std::string& path : call.all("against"))
    append(programs, older_programs_in(path, suite, call.text("charset", "CP437")));
  return programs;
}

int publish_and_tell(const Invocation& call, const ResultsFolder& folder, Markbook& book,
                     const std::optional<Roster>& roster, bool is_the_same_run) {
  book.complete(folder, jobs_from(call));
  const Published published =
      publish(folder, book, roster ? &*roster : nullptr, jobs_from(call), is_the_same_run);
  call.out << published.summary;
  if (published.everyone_graded) return exit_well;
  call.errors << "grader: some students could not be graded; mend the cause and run the same command again\n";
  return exit_could_not;
}

}  // namespace grader
