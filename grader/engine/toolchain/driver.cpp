#include "toolchain/driver.hpp"

#include <mutex>

#include "os/files.hpp"
#include "os/installation.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

// A failed assertion names the function that it is in.
std::string without_driver(const std::string& errors) {
  static const RE2 named(R"((?m)^.*grader_(?:case|driver).*?(Assertion .*)?$)", RE2::Latin1);
  std::string text = errors;
  RE2::GlobalReplace(&text, named, R"(\1)");
  return text;
}

Uncaught exception_in(const Strings& lines, const Transcript& run, const Build& build) {
  static const RE2 said(R"(\n  what\(\):  (.*))", RE2::Latin1);
  Uncaught error{.message = lines[2]};
  for (const std::string_view type : split(lines[1], '\t')) error.base_types.emplace_back(type);
  error.type = error.base_types.front();
  error.base_types.erase(error.base_types.begin());
  const auto is_innermost = [&](const auto& own) { return base_name(own.first) == base_name(lines[3]); };
  error.is_deliberate =
      lines[0] == "thrown" && (lines.size() < 5 || std::ranges::any_of(build.own_names, is_innermost));
  // A misspelt name must not pass for an exception that the task asks for.
  if (const Language& language = build.source->language;
      !error.is_deliberate && has(language.accidents, error.type))
    std::erase_if(error.base_types, [&](const std::string& type) { return has(language.catch_alls, type); });
  if (error.message.empty()) RE2::PartialMatch(run.errors, said, &error.message);
  for (std::size_t i = 3; i + 1 < lines.size() && !error.place; i += 2) {
    // Java gives no folder.
    for (const auto& [name, own] : build.own_names) {
      if (base_name(name) == base_name(lines[i]))
        error.place = Place{own, parse_number<int>(lines[i + 1]).value_or(1)};
    }
  }
  return error;
}

}  // namespace

SourceFile generated_file(const std::string& text) {
  return {.saved = text, .text = text, .owner = SourceFile::Owner::driver};
}

const std::string& toolchain_file(const std::string& name) {
  static std::mutex mutex;
  static FileSet files;
  const std::scoped_lock lock(mutex);
  if (!files.contains(name)) files.emplace(name, read_file(data_folder() / "languages" / name));
  return files.at(name);
}

// The program could have written the report itself, so nothing in it is trusted to be well formed.
void read_driver_report(Transcript& run, const Build& build) {
  run.errors = without_driver(run.errors);
  const auto report = run.files.find(driver_report);
  const Strings lines = report == run.files.end() ? Strings{} : lines_of(report->second);
  if (lines.size() >= 2 && lines[0] == "returned") run.returned = lines[1];
  if (lines.size() >= 3 && lines[0] == "unfit") run.unfit = {lines[1], lines[2]};
  run.cut_short = lines.empty() && run.exited();
  if (const auto loading = run.files.find(loading_report); loading != run.files.end())
    run.loading = static_cast<Loading>(parse_number<unsigned>(loading->second).value_or(0) %
                                       static_cast<unsigned>(Loading::ambiguous));
  if (lines.size() < 3 || !one_of(lines[0], {"raised", "thrown"})) return;
  run.uncaught = exception_in(lines, run, build);
  if (one_of(run.uncaught->type, {"MemoryError", "java.lang.OutOfMemoryError"})) run.ending = Stopped::memory;
}

}  // namespace grader
