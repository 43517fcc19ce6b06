#include <fmt/format.h>

#include "report/formats/checks.hpp"
#include "report/formats/format.hpp"
#include "report/wording.hpp"
#include "text/log_commands.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string annotation(const std::string& title, const std::string& message, const SourceLine* source,
                       const Surroundings& around) {
  const auto escape = [](const std::string& text) {
    return replace_all(replace_all(defused(visible_lines(text)), "%", "%25"), "\n", "%0A");
  };
  const auto property = [&](const std::string& text) {
    return replace_all(replace_all(escape(text), ":", "%3A"), ",", "%2C");
  };
  std::string place;
  if (source != nullptr) {
    const std::string here = joined_path(around.folder, "");
    place = fmt::format("file={},line={},",
                        property(source->file.substr(source->file.starts_with(here) ? here.size() : 0)),
                        // An annotation counts the lines of a notebook's JSON. The message has the cell.
                        source->cell.cell > 0 ? 1 : source->line);
  }
  return fmt::format("::error {}title={}::{}\n", place, property(title), escape(shorten(message, 3000)));
}

std::string github_report(const Result& result, const Surroundings& around) {
  std::string text = fmt::format("::stop-commands::{0}\n{1}::{0}::\n", around.secret,
                                 defused(text_report(result, around.style)));
  if (!result.built)
    text += annotation("The program does not build", build_messages(result),
                       result.fatal_error() == nullptr ? nullptr : &result.fatal_error()->source, around);
  for (const Mistake& mistake : result.mistakes) {
    text += annotation(fmt::format("{} ({})", word(mistake.fault).title, reach_of(mistake, result)),
                       mistake_details(result, mistake, {}), line_to_mend(mistake), around);
  }
  for (const Check& check : checks_of(result)) {
    if (check.group == "rules" && check.state == Check::State::failed)
      text += annotation(check.name, check.message, check.source ? &*check.source : nullptr, around);
  }
  return text;
}

std::string github_summary(const Result& result) {
  const std::string report = text_report(result, {});
  std::string fence = "```";
  while (contains(report, fence)) fence += '`';
  return fmt::format("### {}: {}\n\n{}text\n{}{}\n", result.is_perfect() ? "Passed" : "Failed",
                     headline(result), fence, report, fence);
}

}  // namespace

Format github_format() {
  return {.name = "github",
          .write = github_report,
          .summary_variable = "GITHUB_STEP_SUMMARY",
          .summarise = github_summary,
          .gives_commands = true};
}

}  // namespace grader
