#include "author/import.hpp"

#include <boost/program_options/parsers.hpp>

#include "dialogue/notation.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace grader {

Case& Import::add(std::string_view name, const Strings& input) {
  const std::string stem =
      trim(name).empty() ? fmt::format("case-{}", cases.size() + 1) : visible(trim(name));
  std::string unique = stem;
  for (int number = 2; std::ranges::find(cases, unique, &Case::name) != cases.end(); ++number)
    unique = fmt::format("{}-{}", stem, number);
  return cases.emplace_back(Case{.name = unique, .form = Case::Form::literal, .input = input});
}

void Import::expect(const std::string& notation) {
  Case& latest = cases.back();
  try {
    latest.expected = parse_notation(notation);
    latest.form = Case::Form::transcript;
    latest.comparison.order = false;
  } catch (const NotationError& error) {
    const std::string reason = error.what();
    lose(fmt::format("Case {} was left out: {}.", in_quotes(latest.name),
                     reason.substr(0, reason.find("; mend"))));
    cases.pop_back();
  }
}

bool Import::take_arguments(const std::string& command) {
  const std::size_t last_step = command.rfind("&&");
  const std::string run(trim(last_step == std::string::npos ? command : command.substr(last_step + 2)));
  Strings words;
  try {
    words = boost::program_options::split_unix(run);
  } catch (const std::exception&) {
    words.clear();
  }
  if (words.empty() || run.find_first_of("|<>;$`\n") != std::string::npos ||
      one_of(words.front(), {"pytest", "npm", "gradle", "mvn", "ctest", "test", "diff", "grep"})) {
    lose(fmt::format("Case {} was left out: its command {} does more than start the program.",
                     in_quotes(cases.back().name), in_quotes(command)));
    cases.pop_back();
    return false;
  }
  // After an interpreter come its options and the script, and only then the program's own arguments.
  auto first = words.begin() + 1;
  if (!words.front().starts_with('.')) {
    while (first != words.end() && first->starts_with('-'))
      first += one_of(*first, {"-cp", "-classpath"}) && first + 1 != words.end() ? 2 : 1;
    if (first != words.end()) ++first;
  }
  cases.back().conditions.args.assign(first, words.end());
  lose(
      "Set-up and run commands are not kept, only their arguments: the grader builds and starts the program "
      "itself.");
  return true;
}

void Import::lose(const std::string& sentence) {
  if (!has(losses, sentence)) losses.push_back(sentence);
}

std::string literal_notation(std::string_view text) {
  std::string notation = write_notation({std::string(text), {}, {}});
  if (notation.ends_with('{')) notation.replace(notation.size() - 1, 1, "{{'{'}}");
  return notation;
}

std::string search_notation(std::string_view regex, std::string_view flags) {
  return fmt::format("{0}{{{{(?{1}:{2})}}}}{0}", anything, flags,
                     replace_all(replace_all(regex, "\n", "\\n"), "\r", "\\r"));
}

namespace {

Import by_content(const fs::path& path) {
  if (fs::is_directory(path)) {
    for (const char* known : {".github/classroom/autograding.json", ".github/workflows/classroom.yml",
                              "autograding.json", ".cs50.yaml", ".cs50.yml", "vpl_evaluate.cases"}) {
      if (fs::exists(path / known)) return by_content(path / known);
    }
    return import_kattis(path);
  }
  if (path.filename() == "problem.yaml") return import_kattis(fs::absolute(path).parent_path());
  const std::string text = decode_text(read_file(path, largest_yaml_file)).text;
  const std::string extension = extension_of(path.native());
  if (extension == ".json" || (trim(text).starts_with('{') && !one_of(extension, {".yaml", ".yml"})))
    return import_classroom_json(path);
  if (!one_of(extension, {".yaml", ".yml"})) return import_vpl(text);
  const Node root = load_yaml(path);
  return root.find("check50") != nullptr ? import_check50(root) : import_classroom_workflow(root);
}

}  // namespace

Import import_cases(const fs::path& path) {
  Import import = by_content(path);
  if (import.cases.empty()) {
    fail(
        "{}:1: no case could be imported; give an autograding.json, a Classroom workflow, a "
        "vpl_evaluate.cases, a .cs50.yaml or a folder of .in and .ans files{}",
        path.string(), import.losses.empty() ? "" : "\n  " + join(import.losses, "\n  "));
  }
  return import;
}

}  // namespace grader
