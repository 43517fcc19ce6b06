#include <fmt/format.h>

#include "report/formats/checks.hpp"
#include "report/formats/format.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string tap_report(const Result& result, const Surroundings& /*around*/) {
  const auto escape = [](const std::string& text) {
    return replace_all(replace_all(visible(text), "\\", "\\\\"), "#", "\\#");
  };
  const auto checks = checks_of(result);
  std::string text = fmt::format("TAP version 13\n1..{}\n", checks.size());
  std::size_t number = 0;
  for (const Check& check : checks) {
    text += fmt::format("{}ok {} - {}", check.state == Check::State::failed ? "not " : "", ++number,
                        escape(check.name));
    text += check.state == Check::State::skipped ? " # SKIP " + escape(check.message) + "\n" : "\n";
    for (const std::string& line : lines_of(check.details)) text += "# " + visible(line) + "\n";
  }
  return text;
}

}  // namespace

Format tap_format() { return {"tap", tap_report}; }

}  // namespace grader
