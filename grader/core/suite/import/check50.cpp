#include <fmt/format.h>

#include "suite/import/shell_commands.hpp"
#include "text/glob.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// check50 pastes a value into a Python string, where escapes take effect.
std::string joined_value(const Node& node) {
  const std::string text = join(node.as_strings(), "\n");
  std::string value;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t escape = text[i] == '\\' && i + 1 < text.size()
                                   ? std::string_view("nt\\\"'").find(text[i + 1])
                                   : std::string::npos;
    value += escape == std::string::npos ? text[i] : "\n\t\\\"'"[escape];
    if (escape != std::string::npos) ++i;
  }
  return value;
}

void add_step(const Node& step, const std::string& check, Commands& commands, Import& import) {
  import.name_unknown_keys(step, {"run", "stdin", "stdout", "exit"});
  const Node* input = step.find("stdin");
  const Node* output = step.find("stdout");
  const std::string command = step.require("run", "./program").as_text();
  if (input == nullptr && output == nullptr && !launch_in(command))
    return import.lose(fmt::format("The step {} of {} was left out: it only runs a command.",
                                   in_quotes(command), in_quotes(check)));
  Case& added = import.add(check, input == nullptr ? Strings{} : lines_of(joined_value(*input) + "\n"));
  if (const Node* code = step.find("exit"); code != nullptr && code->kind != Node::Kind::empty)
    added.exit_code = static_cast<int>(code->as_integer(0, 255));
  // There, only a segmentation fault fails a step that asks for no status.
  added.may_raise = added.exit_code != 0;
  if (commands.take(command, import))
    import.expect(
        fmt::format("{0}{1}{0}", anything, output == nullptr ? "" : literal_notation(joined_value(*output))));
}

Node parse_with_tags(const ImportSource& source) {
  return parse_yaml(source.text, source.path, {"!include", "!exclude", "!require"});
}

// A later line overrules an earlier one.
void add_files(const Node& files, Import& import) {
  for (const Node* item : files.as_list()) {
    const std::string name = normal_path(item->as_text());
    if (item->tag == "!exclude")
      std::erase_if(import.submission, [&](const std::string& each) { return names_path(name, each); });
    if (item->tag == "!require" && stays_inside(name) && !contains(name, "*")) {
      if (!has(import.submission, name)) import.submission.push_back(name);
    } else if (item->tag != "!exclude" || name != "*") {
      import.lose(
          "Of `files`, only the names under `!require` are kept, as `submission`. To leave a student's files "
          "out, list them under `exclude:`.");
    }
  }
}

Import import_check50(const ImportSource& source) {
  const Node root = parse_with_tags(source);
  Import import{"check50"};
  const Node& settings = *root.find("check50");
  const Node* checks = settings.find("checks");
  if (checks == nullptr || checks->kind != Node::Kind::map) {
    import.lose("These checks are written in Python, which cannot be converted.");
    return import;
  }
  import.name_unknown_keys(settings, {"checks", "files", "dependencies", "translations"});
  if (const Node* files = settings.find("files")) add_files(*files, import);
  if (settings.find("dependencies") != nullptr) import.lose("`dependencies` are not installed.");
  Commands commands;
  for (const Node& check : checks->items) {
    const std::size_t first = import.cases.size();
    for (const Node* step : check.kind == Node::Kind::map ? std::vector{&check} : check.as_list())
      add_step(*step, check.key, commands, import);
    if (import.cases.size() - first < 2) continue;
    const std::string group = import.cases[first].name;
    import.groups.push_back({.name = group, .points = 1, .all_or_nothing = true});
    for (std::size_t i = first; i < import.cases.size(); ++i) import.cases[i].group = group;
    import.lose("The steps of a check share a folder in check50; here each starts in an empty one.");
  }
  import.lose("check50 looks in stderr too; here only stdout is compared.");
  return import;
}

}  // namespace

Importer check50_importer() {
  const auto recognises = [](const ImportSource& source) {
    return source.is_yaml() && parse_with_tags(source).find("check50") != nullptr;
  };
  return {"a .cs50.yaml", {".cs50.yaml", ".cs50.yml"}, recognises, import_check50};
}

}  // namespace grader
