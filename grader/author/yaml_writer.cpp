#include "author/yaml_writer.hpp"

#include <fmt/ranges.h>
#include <nettle/base64.h>

#include "dialogue/notation.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

std::string binary_scalar(std::string_view bytes) {
  std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
  ::base64_encode_raw(text.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  return "!!binary \"" + text + "\"";
}

std::string quoted_scalar(std::string_view text) {
  std::string result = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    const std::string_view character = text.substr(at, size);
    at += size;
    if (code == '"' || code == '\\' || code == '\n' || code == '\t' || code == '\r') {
      result += code == '"' || code == '\\' ? "\\" + std::string(character) : visible(character);
    } else if ((code < ' ' || code > '~') && visible(character) != character) {
      result += code > 0xFFFF ? fmt::format("\\U{:08x}", code) : fmt::format("\\u{:04x}", code);
    } else {
      result += character;
    }
  }
  return result + "\"";
}

bool is_plain(std::string_view text) {
  const auto safe = [](char c) { return is_alphanumeric(c) || has(std::string_view("-_./+= "), c); };
  return !text.empty() && text == trim(text) && std::ranges::all_of(text, safe) && text != "-" &&
         !text.starts_with("- ") && lower(text) != "null";
}

// A block that ended in blank lines would swallow any that an editor adds after it.
bool fits_a_block(std::string_view text) {
  if (!contains(text, "\n") || visible_lines(text) != text || text.ends_with("\n\n") || trim(text).empty())
    return false;
  return std::ranges::none_of(split(text, '\n'),
                              [](std::string_view line) { return !line.empty() && trim(line).empty(); });
}

std::string inline_scalar(std::string_view text) { return yaml_scalar(text, 0, Layout::flow); }

std::string list_yaml(const Strings& items) {
  Strings written;
  for (const std::string& item : items) written.push_back(inline_scalar(item));
  return "[" + join(written, ", ") + "]";
}

std::string files_yaml(const FileSet& files) {
  Strings written;
  for (const auto& [name, bytes] : files)
    written.push_back(inline_scalar(name) + ": " + inline_scalar(bytes));
  return "{" + join(written, ", ") + "}";
}

std::string limits_yaml(const Limits& limits, const Limits& inherited) {
  const auto size = [](std::size_t bytes) {
    return replace_all(replace_all(size_text(bytes), " bytes", "B"), " ", "");
  };
  const auto time = [](milliseconds span) {
    return span.count() % 1000 == 0 ? fmt::format("{}s", span.count() / 1000)
                                    : fmt::format("{}ms", span.count());
  };
  Strings parts;
  if (limits.time != inherited.time) parts.push_back("time: " + time(limits.time));
  if (limits.wall != inherited.wall) parts.push_back("wall: " + time(limits.wall_time()));
  if (limits.memory != inherited.memory) parts.push_back("memory: " + size(limits.memory));
  if (limits.output != inherited.output) parts.push_back("output: " + size(limits.output));
  if (limits.file_size != inherited.file_size) parts.push_back("file-size: " + size(limits.file_size));
  if (limits.processes != inherited.processes)
    parts.push_back(fmt::format("processes: {}", limits.processes));
  return "{" + join(parts, ", ") + "}";
}

std::string ignore_yaml(const Ignore& ignore) {
  Strings names;
  for (const auto& [name, field] : ignore_names) {
    if (ignore.*field) names.emplace_back(name);
  }
  return list_yaml(names);
}

std::string input_yaml(const Strings& input, std::size_t indent, Layout layout) {
  constexpr std::size_t longest_list = 20;
  return input.size() <= longest_list ? list_yaml(input)
                                      : yaml_scalar(join(input, "\n") + "\n", indent, layout);
}

std::string rule_yaml(const Rule& rule) {
  Strings details;
  if (rule.deduction > 0) details.push_back(fmt::format("deduct: {}", rule.deduction));
  if (!rule.subjects.empty()) details.push_back("names: " + list_yaml(rule.subjects));
  if (rule.name == "comments") details.push_back(fmt::format("at-least: {}", rule.least));
  return details.empty() ? fmt::format("  - {}\n", rule.name)
                         : fmt::format("  - {}: {{{}}}\n", rule.name, join(details, ", "));
}

std::string language_yaml(const Language& language) {
  std::string text = fmt::format("  {}:\n", inline_scalar(language.name));
  for (const auto& [key, list] :
       {std::pair{"extensions", &language.extensions}, std::pair{"headers", &language.headers},
        std::pair{"flags", &language.flags}, std::pair{"warnings", &language.warnings},
        std::pair{"build", &language.build}, std::pair{"run", &language.run},
        std::pair{"own-random", &language.own_random}}) {
    text += fmt::format("    {}: {}\n", key, list_yaml(*list));
  }
  for (const auto& [key, value] :
       {std::pair{"compiler", &language.compiler}, std::pair{"line-comment", &language.line_comment},
        std::pair{"main-marker", &language.main_marker},
        std::pair{"terminal-marker", &language.terminal_marker}}) {
    text += fmt::format("    {}: {}\n", key, inline_scalar(*value));
  }
  return text + fmt::format("    terminal: {}\n    reserves-memory: {}\n", language.needs_terminal,
                            language.reserves_memory);
}

}  // namespace

std::string yaml_scalar(std::string_view text, std::size_t indent, Layout layout) {
  if (first_invalid_utf8(text)) return binary_scalar(text);
  if (is_plain(text)) return std::string(text);
  if (layout == Layout::flow || !fits_a_block(text)) return quoted_scalar(text);
  const bool starts_indented = is_space(text[text.find_first_not_of('\n')]);
  std::string block = fmt::format("|{}{}", starts_indented ? "2" : "", text.ends_with('\n') ? "" : "-");
  for (const std::string& line : lines_of(text))
    block += "\n" + (line.empty() ? "" : std::string(indent + 2, ' ') + line);
  return block;
}

std::string transcript_scalar(const Expectation& dialogue, std::size_t indent, Layout layout) {
  std::string text = write_notation(dialogue);
  // Escapes in these places keep the rest of the dialogue in a block that people can read.
  if (text.ends_with("\n\n")) text.replace(text.size() - 1, 1, "{{'\\n'}}");
  Strings lines;
  for (const std::string_view line : split(text, '\n'))
    lines.push_back(std::string(line) + (!line.empty() && trim(line).empty() ? "{{''}}" : ""));
  return yaml_scalar(join(lines, "\n"), indent, layout);
}

Strings inherited_settings(const Case& wanted, const Case& defaults) {
  Strings settings;
  const auto add = [&](std::string_view key, const auto& ours, const auto& inherited,
                       const std::string& text) {
    if (digest_of(ours) != digest_of(inherited)) settings.push_back(fmt::format("{}: {}", key, text));
  };
  const Conditions& conditions = wanted.conditions;
  const Tolerance tolerance = wanted.comparison.tolerance.value_or(Tolerance{});
  add("points", wanted.points, defaults.points, fmt::format("{}", wanted.points));
  add("hidden", wanted.hidden, defaults.hidden, fmt::format("{}", wanted.hidden));
  add("hint", wanted.hint, defaults.hint, inline_scalar(wanted.hint));
  add("rand", conditions.rand, defaults.conditions.rand,
      conditions.rand.script.empty() ? conditions.rand.library
                                     : fmt::format("[{}]", fmt::join(conditions.rand.script, ", ")));
  add("clock", conditions.clock, defaults.conditions.clock,
      std::to_string(conditions.clock.value_or(default_clock)));
  add("limits", conditions.limits, defaults.conditions.limits,
      limits_yaml(conditions.limits, defaults.conditions.limits));
  add("args", conditions.args, defaults.conditions.args, list_yaml(conditions.args));
  add("files", conditions.files, defaults.conditions.files, files_yaml(conditions.files));
  add("order", wanted.comparison.order, defaults.comparison.order,
      fmt::format("{}", wanted.comparison.order));
  add("ignore", wanted.comparison.ignore, defaults.comparison.ignore, ignore_yaml(wanted.comparison.ignore));
  add("tolerance", wanted.comparison.tolerance, defaults.comparison.tolerance,
      fmt::format("{{absolute: {}, relative: {}{}}}", tolerance.absolute, tolerance.relative,
                  tolerance.exact_integers ? ", exact-integers: true" : ""));
  add("exit", wanted.exit_code, defaults.exit_code, std::to_string(wanted.exit_code.value_or(0)));
  return settings;
}

std::string case_yaml(const Case& wanted, const Case& defaults, std::size_t indent, Layout layout) {
  Strings fields{"name: " + inline_scalar(wanted.name)};
  append(fields, inherited_settings(wanted, defaults));
  if (!wanted.expected_files.empty()) fields.push_back("expect-files: " + files_yaml(wanted.expected_files));
  if (wanted.form == Case::Form::literal) {
    if (!wanted.input.empty()) fields.push_back("input: " + input_yaml(wanted.input, indent + 2, layout));
    fields.push_back("stdout: " + yaml_scalar(wanted.expected.output, indent + 2, layout));
  } else {
    Expectation dialogue = wanted.expected;
    // Where the order is not judged, it does not matter where the lines stand.
    for (std::size_t i = 0;
         wanted.expected.typed.empty() && !wanted.comparison.order && i < wanted.input.size(); ++i)
      dialogue.typed.push_back({0, wanted.input[i]});
    fields.push_back("transcript: " + transcript_scalar(dialogue, indent + 2, layout));
  }
  const std::string margin(indent, ' ');
  return layout == Layout::flow ? "{" + join(fields, ", ") + "}"
                                : margin + "- " + join(fields, "\n  " + margin) + "\n";
}

std::string cases_yaml(const std::vector<Case>& cases, const Case& shared) {
  std::string text;
  for (const std::string& setting : inherited_settings(shared, {})) text += setting + "\n";
  text += "cases:\n";
  for (const Case& each : cases)
    text += (&each == cases.data() ? "" : "\n") + case_yaml(each, shared, 2, Layout::block);
  return text;
}

std::string suite_yaml(const Suite& suite, const Strings& reference) {
  std::string start = fmt::format("format: {}\nname: {}\n", suite_format, inline_scalar(suite.name));
  if (!reference.empty())
    start +=
        "reference: " + (reference.size() == 1 ? inline_scalar(reference.front()) : list_yaml(reference)) +
        "\n";
  std::string text;
  if (!suite.submission.empty()) text += "submission: " + inline_scalar(suite.submission) + "\n";
  if (!suite.accepted_languages.empty()) text += "language: " + list_yaml(suite.accepted_languages) + "\n";
  if (!suite.adapt) text += "adapt: false\n";
  if (suite.cosmetic_credit > 0) text += fmt::format("cosmetic-credit: {}\n", suite.cosmetic_credit);
  std::string languages;
  for (const Language& language : suite.languages)
    languages += language.customised ? language_yaml(language) : "";
  if (!languages.empty()) text += "languages:\n" + languages;
  if (!suite.rules.empty()) text += "rules:\n";
  for (const Rule& rule : suite.rules) text += rule_yaml(rule);
  text += cases_yaml(suite.cases, suite.defaults);

  // Without the start, because the reference is not yet where the new suite will look for it.
  const Suite reread = read_suite({parse_yaml(text, "the new suite")}, ".");
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    if (reread.cases.at(i).expected.output != suite.cases[i].expected.output)
      fail("case {} cannot be written as YAML", in_quotes(suite.cases[i].name));
  }
  return start + text;
}

}  // namespace grader
