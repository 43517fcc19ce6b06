#include <fmt/format.h>

#include "suite/document.hpp"
#include "suite/import/import.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Node settings_in(const std::string& file, const Files& files) {
  return files.find(file) ? parse_yaml(files.read(file), file) : Node{};
}

Strings flags_in(const std::string& file, const Files& files) {
  Strings flags;
  const Node root = settings_in(file, files);
  for (const char* key : {"validator_flags", "output_validator_flags", "output_validator_args"}) {
    if (const Node* given = root.find(key)) append(flags, words_of(join(given->as_strings(), " ")));
  }
  return flags;
}

Comparison comparison_for(const Strings& flags) {
  Comparison comparison;
  comparison.ignore.letter_case = !has(flags, "case_sensitive");
  comparison.ignore.space_amount = !has(flags, "space_change_sensitive");
  for (std::size_t i = 0; i + 1 < flags.size(); ++i) {
    const auto amount = parse_number<double>(flags[i + 1]);
    if (!flags[i].starts_with("float_") || !amount) continue;
    Tolerance tolerance = comparison.tolerance.value_or(Tolerance{});
    if (flags[i] != "float_relative_tolerance") tolerance.absolute = *amount;
    if (flags[i] != "float_absolute_tolerance") tolerance.relative = *amount;
    comparison.tolerance = tolerance;
  }
  return comparison;
}

// A group's flags replace those of the group above it, and add to the problem's.
void add_folder(const std::string& folder, const std::string& top, const Strings& of_problem,
                Strings of_group, const Files& files, Import& import) {
  for (const char* name : {"testdata.yaml", "test_group.yaml"}) {
    if (Strings own = flags_in(joined_path(folder, name), files); !own.empty()) of_group = std::move(own);
  }
  for (const std::string& path : files.list(folder).value_or(Strings{})) {
    if (base_name(path).starts_with('.')) continue;
    // A link to a folder could lead round in a circle.
    if (files.list(path) && files.find(path) == path)
      add_folder(path, top, of_problem, of_group, files, import);
    const std::string stem = without_extension(path);
    const std::string name = stem.substr(top.size() + 1);
    if (path.ends_with(".interaction"))
      import.lose(fmt::format("{}.interaction was left out: it is only for display.", visible(name)));
    if (!path.ends_with(".in")) continue;
    if (!files.find(stem + ".ans")) {
      import.lose(fmt::format("{}.in was left out: it has no .ans file.", visible(name)));
      continue;
    }
    const std::string input = files.read(path);
    Case& added = import.add(name, lines_of(input));
    if (!input.empty() && !input.ends_with('\n')) added.exact_input = input;
    Strings flags = flags_in(stem + ".yaml", files);
    if (flags.empty()) flags = of_group;
    append(flags, of_problem);
    added.comparison = comparison_for(flags);
    added.expected.output = files.read(stem + ".ans");
    added.exit_code = 0;
    added.hidden = name.starts_with("secret/");
    added.conditions.limits.output = std::max(added.conditions.limits.output,
                                              (2 * added.expected.output.size() / megabyte + 1) * megabyte);
  }
}

Import import_kattis(const ImportSource& source) {
  const Files& files = source.files;
  Import import{"Kattis", {}, {}};
  const std::string here = files.find(source.path).value_or(source.path);
  const std::string package =
      !source.is_folder || base_name(here) == "data" ? normal_path(folder_of(here)) : here;
  const auto inside = [&](const char* name) { return joined_path(package, name); };
  const std::string data =
      files.list(inside("data")) ? files.find(inside("data")).value_or(package) : package;
  add_folder(data, data, flags_in(inside("problem.yaml"), files), {}, files, import);
  if (files.find(inside("output_validator")) || files.find(inside("output_validators")))
    import.lose("The package's own output validator is not kept; answers that only it accepts will fail.");
  if (settings_in(inside("problem.yaml"), files).find("limits") != nullptr)
    import.lose("The package's limits are not kept; set `limits:` in the suite.");
  return import;
}

}  // namespace

Importer kattis_importer() {
  const auto recognises = [](const ImportSource& source) {
    return source.is_folder || base_name(source.path) == "problem.yaml";
  };
  return {"a folder of .in and .ans files", {}, recognises, import_kattis};
}

}  // namespace grader
