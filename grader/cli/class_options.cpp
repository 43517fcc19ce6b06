#include "cli/class_options.hpp"

namespace grader {

IntakeOptions intake_options_from(const Invocation& call) {
  return {.charset = call.text("charset", "CP437"),
          .due = call.has_option("due") ? parse_due(call.text("due")) : "",
          .skipped_folder = call.text("out"),
          .lms = call.has_option("from") ? call.choice("from", {"blackboard", "canvas", "moodle", "folder"})
                                         : ""};
}

std::optional<Roster> roster_from(const Invocation& call, const Json& manifest) {
  if (!call.has_option("roster")) return std::nullopt;
  return Roster(call.text("roster"), manifest["lms"], {manifest["assignment"], manifest["suite"]},
                call.text("column"));
}

std::string starter_from(const Invocation& call, const Suite& suite) {
  std::vector<fs::path> files = suite.starter;
  append(files, call.all("starter"));
  std::string text;
  for (const fs::path& file : files) text += decode_text(read_file(file, largest_source_file)).text + "\n";
  return text;
}

int publish_and_tell(const Invocation& call, const ResultsFolder& folder, const Json& manifest,
                     const std::optional<Roster>& roster) {
  const Published published = publish(folder, manifest, roster ? &*roster : nullptr);
  call.out << published.summary;
  if (published.everyone_graded) return exit_well;
  call.errors << "grader: some students could not be graded; mend the cause and run the same command again\n";
  return exit_could_not;
}

}  // namespace grader
