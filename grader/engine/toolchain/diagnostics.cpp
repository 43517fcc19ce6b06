#include "toolchain/diagnostics.hpp"

#include <fmt/format.h>

#include "toolchain/driver.hpp"

#include <re2/re2.h>

namespace grader {
namespace {

std::optional<Diagnostic> diagnostic_in(const std::string& line, const Build& build) {
  static const RE2 placed(R"(([^ :][^:]*):(?:(\d+):)?.*?(?i:(error|warning)): (.*?)(?: \[(-W[^\]]*)\])?)",
                          RE2::Latin1);
  static const RE2 of_the_linker(R"(\S.*(?:undefined reference|multiple definition).*)", RE2::Latin1);
  static const RE2 quoted("'([^']*)'", RE2::Latin1);
  std::string file;
  std::string number;
  std::string severity;
  Diagnostic found;
  // The driver's own lines only say that a stage failed. The quoted source is indented, and may say anything.
  if (line.starts_with("cc1") || line.starts_with("collect2")) return std::nullopt;
  if (!RE2::FullMatch(line, placed, &file, &number, &severity, &found.text, &found.option))
    return RE2::FullMatch(line, of_the_linker) ? std::optional(Diagnostic{.text = line}) : std::nullopt;
  found.severity = lower(severity) == "error" ? Diagnostic::Severity::error : Diagnostic::Severity::warning;
  found.place = build.place_of(file, parse_number<int>(number).value_or(1));
  RE2::PartialMatch(found.text, quoted, &found.subject);
  found.snippet = snippet_in(file);
  return found;
}

std::optional<Place> instantiation_in(const std::string& line, const Build& build) {
  static const RE2 required(R"(([^ :][^:]*):(\d+):\d+: +required from here)", RE2::Latin1);
  std::string file;
  int number = 0;
  return RE2::FullMatch(line, required, &file, &number) ? build.place_of(file, number) : std::nullopt;
}

// Only the notes that name a header or a symbol; the rest list candidates, by the hundred.
void add_note(Diagnostic& latest, const std::string& line) {
  static const RE2 note(R"((?:note: |^  )(.*#include <.*|(?:symbol|location): .*))", RE2::Latin1);
  if (std::string text;
      latest.notes.size() < 2 && !contains(line, " | ") && RE2::PartialMatch(line, note, &text))
    latest.notes.push_back(text);
}

// An error in a template or a macro is put where the secret file uses that.
std::vector<Diagnostic> errors_in_secrets_of(const std::string& log, const Build& build) {
  static const RE2 placed(R"(^([^ :][^:]*):(\d+):)", RE2::Latin1);
  std::vector<Diagnostic> errors;
  std::optional<Place> required_from;
  for (const std::string& line : lines_of(log)) {
    Place place;
    const bool is_secret = RE2::PartialMatch(line, placed, &place.file, &place.line) &&
                           has(build.secret_names, normal_path(place.file));
    const auto found = diagnostic_in(line, build);
    if (found && found->is_error() && !found->place) {
      errors.push_back(*found);
      errors.back().place = is_secret ? std::optional(place) : required_from;
    } else if (is_secret && contains(line, "required from here")) {
      required_from = place;
    } else if (!errors.empty()) {
      if (is_secret && !errors.back().place) errors.back().place = place;
      add_note(errors.back(), line);
    }
  }
  std::erase_if(errors, [](const Diagnostic& each) { return !each.place; });
  return errors;
}

// Keeps the reference's source and the driver out of a log. A message starts with its file's name, and the
// lines after it quote that file.
class Censor {
 public:
  explicit Censor(const Build& build) : build_(build) {}

  // Nothing for a line that is left out.
  std::optional<std::string> shown(const std::string& line, const std::optional<Diagnostic>& found) {
    static const RE2 heading(
        R"(^(?:In file included from | +from |\S*ld: )?([^ :][^:]*\.[\w+]+|grader_\w+)(?::\d|: ))",
        RE2::Latin1);
    std::string file;
    if (RE2::PartialMatch(line, heading, &file))
      is_secret_ = is_generated(file) || has(build_.secret_names, normal_path(file));
    if (!is_secret_ && !is_generated(line)) return line;
    if (!found || !found->is_error()) return std::nullopt;
    const std::string text =
        found->text.substr(found->text == line ? line.find(": ", line.find(file)) + 2 : 0);
    if (is_generated(text)) return std::nullopt;
    return fmt::format("In the instructor's {}: error: {}", is_generated(file) ? "code" : base_name(file),
                       text);
  }

 private:
  static bool is_generated(std::string_view text) {
    return contains(text, snippet_prefix) || contains(text, driver_prefix);
  }

  const Build& build_;
  bool is_secret_ = false;
};

}  // namespace

std::string snippet_in(const std::string& file) {
  static const RE2 named(R"(grader_case_([0-9a-f]+))");
  std::string id;
  RE2::PartialMatch(file, named, &id);
  return id;
}

void record_outcome(Build& build, const ToolRun& run) {
  Built& built = build.built;
  built.ok = run.ok;
  built.stopped = run.stopped;
  build.whole_log = run.log;
  if (!run.ok) build.errors_in_secrets = errors_in_secrets_of(run.log, build);
  Censor censor(build);
  std::size_t lines = 0;
  std::optional<Place> reached_from;
  for (const std::string& line : lines_of(run.log)) {
    const auto found = diagnostic_in(line, build);
    const auto shown = build.secret_names.empty() ? line : censor.shown(line, found);
    if (found && (shown || found->is_error())) built.diagnostics.emplace_back(*found).log_line = lines;
    if (found && (shown || found->is_error()))
      built.diagnostics.back().reached_from = std::exchange(reached_from, std::nullopt);
    // An error in a macro is put where that is defined.
    if (contains(line, "note: in expansion of macro") && !built.diagnostics.empty() &&
        built.diagnostics.back().snippet.empty())
      built.diagnostics.back().snippet = snippet_in(line.substr(0, line.find(':')));
    if (const auto place = instantiation_in(line, build)) reached_from = place;
    if (shown && !built.diagnostics.empty()) add_note(built.diagnostics.back(), *shown);
    if (shown) built.log += *shown + "\n";
    if (shown) ++lines;
  }
}

}  // namespace grader
