#include "pack/toolchain_record.hpp"

#include <fmt/format.h>

#include "toolchain/toolchain.hpp"

namespace grader {
namespace {

// Any other is accepted only because the suite does not say which it wants.
bool is_of_the_task(const Language& language, const Suite& suite, const Submission* reference) {
  const auto is_in_it = [&](const std::string& file) {
    return language_of(suite.languages, file) == &language;
  };
  const auto plays_in_it = [&](const Case& each) {
    return std::ranges::any_of(each.player_files, [&](const auto& file) { return is_in_it(file.first); });
  };
  return has(suite.accepted_languages, language.name) || language.customised ||
         (reference != nullptr && reference->language.name == language.name) ||
         std::ranges::any_of(suite.submission, is_in_it) || std::ranges::any_of(suite.cases, plays_in_it);
}

}  // namespace

std::string record_toolchain(Suite& suite, const Submission* reference, Workshop& workshop) {
  std::string text = "# language, the release to install, and what the suite was proved with\n";
  auto& required = suite.requirements.versions;
  for (const Language& language : suite.languages) {
    const bool matters = is_of_the_task(language, suite, reference);
    if (!matters && !suite.accepts(language.name) && !required.contains(language.name)) continue;
    const Tool tool = tool_if_any(language, workshop).value_or(Tool{});
    const ToolQuestions& questions = toolchain_for(language).questions;
    const Tool wanted = required.contains(language.name) ? Tool{.version = required.at(language.name)} : tool;
    const std::string release = tool.is_clang            ? "clang"
                                : wanted.version.empty() ? "0"
                                                         : wanted.release(questions.release_parts);
    text += fmt::format("{} {} {}\n", language.name, release,
                        tool.path.empty() ? "nothing" : base_name(tool.path) + " " + tool.version);
    if (!matters || tool.version.empty() || tool.is_clang) continue;
    const bool is_pinned =
        !questions.alike_from.empty() && !language.customised && tool.is_at_least(questions.alike_from);
    required.try_emplace(language.name, is_pinned ? questions.alike_from : release);
  }
  for (const std::string& module : suite.requirements.modules) text += fmt::format("module {}\n", module);
  return text;
}

}  // namespace grader
