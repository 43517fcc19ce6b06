#include "suite/import/import.hpp"

#include <fmt/format.h>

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
    if (std::exchange(latest.exact_input, std::nullopt))
      lose("Where output is matched in part, the input's last line gets a newline.");
    // The order is not judged, so it does not matter where the lines stand.
    for (const std::string& line : latest.input) latest.expected.typed.push_back({0, line});
  } catch (const NotationError& error) {
    leave_out(error.problem);
  }
}

void Import::leave_out(std::string_view reason) {
  lose(fmt::format("Case {} was left out: {}.", in_quotes(cases.back().name), reason));
  cases.pop_back();
}

void Import::name_unknown_keys(const Node& map, const Strings& known) {
  if (map.kind != Node::Kind::map) return;
  for (const Node& item : map.items) {
    if (!has(known, item.key))
      lose(fmt::format("{}:{}: the key {} is unknown, and was passed over.", *item.file, item.key_line,
                       in_quotes(item.key)));
  }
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

Import import_cases(const std::string& path, const Files& files, const ImportOptions& options) {
  const std::vector<Importer> importers{
#define IMPORTER(function) function(),
#include "suite/import/importers.def"
#undef IMPORTER
  };
  ImportSource source{path, "", files.list(path).has_value(), files, options};
  Strings taken;
  for (const Importer& importer : importers) {
    taken.push_back(importer.takes);
    for (const std::string& usual : importer.usual_paths) {
      if (source.is_folder && files.find(joined_path(path, usual)))
        return import_cases(joined_path(path, usual), files, options);
    }
  }
  if (!source.is_folder) source.text = decode(files.read(path)).text;
  const auto chosen =
      std::ranges::find_if(importers, [&](const Importer& importer) { return importer.recognises(source); });
  Import import = chosen == importers.end() ? Import{} : chosen->import(source);
  if (import.cases.empty() && import.losses.empty())
    fail("{}:1: no case could be imported; give {}", path, join(taken, ", or "));
  if (import.cases.empty())
    fail("{}:1: no case could be imported from {}:\n  {}", path, import.source, join(import.losses, "\n  "));
  return import;
}

}  // namespace grader
