#include <fmt/format.h>

#include "suite/document.hpp"
#include "suite/import/import.hpp"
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

Import import_check50(const ImportSource& source) {
  const Node root = parse_yaml(source.text, source.path);
  Import import{"check50", {}, {}};
  const Node* checks = root.find("check50")->find("checks");
  if (checks == nullptr || checks->kind != Node::Kind::map) {
    import.lose("These checks are written in Python, which cannot be converted.");
    return import;
  }
  for (const Node& check : checks->items) {
    const std::size_t first = import.cases.size();
    for (const Node* step : check.kind == Node::Kind::map ? std::vector{&check} : check.as_list()) {
      const Node* input = step->find("stdin");
      const Node* output = step->find("stdout");
      const std::string command = step->require("run", "./program").as_text();
      if (input == nullptr && output == nullptr && !command.starts_with("./") &&
          !command.starts_with("python")) {
        import.lose(fmt::format("The step {} of {} was left out: it only runs a command.", in_quotes(command),
                                in_quotes(check.key)));
        continue;
      }
      Case& added =
          import.add(check.key, input == nullptr ? Strings{} : lines_of(joined_value(*input) + "\n"));
      if (const Node* code = step->find("exit"); code != nullptr && code->kind != Node::Kind::empty)
        added.exit_code = static_cast<int>(code->as_integer(0, 255));
      if (import.take_arguments(command))
        import.expect(fmt::format("{0}{1}{0}", anything,
                                  output == nullptr ? "" : literal_notation(joined_value(*output))));
    }
    const std::size_t steps = import.cases.size() - first;
    for (std::size_t i = first; i < import.cases.size(); ++i)
      import.cases[i].points = 1 / static_cast<double>(steps);
    if (steps > 1)
      import.lose(
          fmt::format("The {} steps of {} share its point; in check50 it took all of them to earn it.", steps,
                      in_quotes(check.key)));
  }
  import.lose("check50 looks in stderr too; here only stdout is compared.");
  return import;
}

}  // namespace

Importer check50_importer() {
  const auto recognises = [](const ImportSource& source) {
    return source.is_yaml() && parse_yaml(source.text, source.path).find("check50") != nullptr;
  };
  return {"a .cs50.yaml", {".cs50.yaml", ".cs50.yml"}, recognises, import_check50};
}

}  // namespace grader
