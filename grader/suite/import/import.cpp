#include "suite/import/import.hpp"

#include <fmt/format.h>

#include <boost/program_options/parsers.hpp>

#include "suite/notation.hpp"
#include "text/decode.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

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
    // The order is not judged, so it does not matter where the lines stand.
    for (const std::string& line : latest.input) latest.expected.typed.push_back({0, line});
  } catch (const NotationError& error) {
    lose(fmt::format("Case {} was left out: {}.", in_quotes(latest.name), error.problem));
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

#define IMPORTER(function) Importer function();
#include "suite/import/importers.def"
#undef IMPORTER

Import import_cases(const std::string& path, const Files& files) {
  const std::vector<Importer> importers{
#define IMPORTER(function) function(),
#include "suite/import/importers.def"
#undef IMPORTER
  };
  ImportSource source{path, "", files.list(path).has_value(), files};
  Strings taken;
  for (const Importer& importer : importers) {
    taken.push_back(importer.takes);
    for (const std::string& usual : importer.usual_paths) {
      if (source.is_folder && files.find(joined_path(path, usual)))
        return import_cases(joined_path(path, usual), files);
    }
  }
  if (!source.is_folder) source.text = decode(files.read(path)).text;
  const auto chosen =
      std::ranges::find_if(importers, [&](const Importer& importer) { return importer.recognises(source); });
  Import import = chosen == importers.end() ? Import{} : chosen->import(source);
  if (import.cases.empty())
    fail("{}:1: no case could be imported; give {}{}", path, join(taken, ", or "),
         import.losses.empty() ? "" : "\n  " + join(import.losses, "\n  "));
  return import;
}

}  // namespace grader
