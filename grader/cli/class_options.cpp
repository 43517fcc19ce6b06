#include "cli/class_options.hpp"

#include "classroom/publish.hpp"
#include "os/files.hpp"
#include "os/local_time.hpp"
#include "source/source_file.hpp"

namespace grader {

namespace {

Strings kinds_of_download() {
  Strings names;
  for (const Lms& lms : known_lms()) names.push_back(lms.name);
  std::ranges::sort(names);
  names.emplace_back("folder");
  return names;
}

}  // namespace

Option from_option() {
  return {"from", "LMS", join(kinds_of_download(), ", ") + ": which it is, if the names mislead"};
}

IntakeOptions intake_options_from(const Invocation& call) {
  return {.charset = call.text("charset", "CP437"),
          .due = call.has_option("due") ? std::optional(parse_time(call.text("due"), "--due")) : std::nullopt,
          .skipped_folder = call.text("out"),
          .lms = call.has_option("from") ? call.choice("from", kinds_of_download()) : ""};
}

std::optional<Roster> roster_from(const Invocation& call, const Roll& roll, const Suite& suite) {
  if (!call.has_option("roster")) return std::nullopt;
  return Roster(call.text("roster"), read_roster(call.text("roster")), roll.lms,
                {roll.assignment, suite.name}, call.text("column"));
}

std::string starter_from(const Invocation& call, const Suite& suite) {
  std::string text;
  for (const auto& [name, bytes] : suite.starter_files)
    text += read_source(bytes, suite.encoding).text + "\n";
  for (const std::string& file : call.all("starter"))
    text += read_source(read_file(file, largest_source_file), suite.encoding).text + "\n";
  return text;
}

int publish_and_tell(const Invocation& call, const ResultsFolder& folder, Markbook& book,
                     const std::optional<Roster>& roster) {
  book.complete(folder, jobs_from(call));
  const Published published = publish(folder, book, roster ? &*roster : nullptr, jobs_from(call));
  call.out << published.summary;
  if (published.everyone_graded) return exit_well;
  call.errors << "grader: some students could not be graded; mend the cause and run the same command again\n";
  return exit_could_not;
}

}  // namespace grader
