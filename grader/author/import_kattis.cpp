#include <fmt/format.h>

#include "author/import.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

Strings flags_in(const fs::path& file) {
  Strings flags;
  if (!fs::exists(file)) return flags;
  const Node root = load_yaml(file);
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
void add_folder(const fs::path& folder, const fs::path& top, const Strings& of_problem, Strings of_group,
                Import& import) {
  for (const char* name : {"testdata.yaml", "test_group.yaml"}) {
    if (Strings own = flags_in(folder / name); !own.empty()) of_group = std::move(own);
  }
  for (const fs::path& path : list_folder(folder)) {
    if (path.filename().native().starts_with('.') ||
        fs::is_directory(fs::symlink_status(path)) != fs::is_directory(path))
      continue;
    if (fs::is_directory(path)) add_folder(path, top, of_problem, of_group, import);
    const auto beside = [&](const char* extension) { return fs::path(path).replace_extension(extension); };
    const std::string name = beside("").lexically_relative(top);
    if (path.extension() == ".interaction")
      import.lose(fmt::format("{}.interaction was left out: it is only for display.", visible(name)));
    if (path.extension() != ".in") continue;
    const auto answer = read_if_present(beside(".ans"), largest_yaml_file);
    if (!answer) {
      import.lose(fmt::format("{}.in was left out: it has no .ans file.", visible(name)));
      continue;
    }
    Case& added = import.add(name, lines_of(read_file(path, largest_yaml_file)));
    Strings flags = flags_in(beside(".yaml"));
    if (flags.empty()) flags = of_group;
    append(flags, of_problem);
    added.comparison = comparison_for(flags);
    added.expected.output = *answer;
    added.exit_code = 0;
    added.hidden = name.starts_with("secret/");
    added.conditions.limits.output =
        std::max(added.conditions.limits.output, (2 * answer->size() / megabyte + 1) * megabyte);
  }
}

}  // namespace

Import import_kattis(const fs::path& folder) {
  Import import{"Kattis", {}, {}};
  const fs::path here = fs::canonical(folder);
  const fs::path package = here.filename() == "data" ? here.parent_path() : here;
  const fs::path data = fs::is_directory(package / "data") ? package / "data" : package;
  add_folder(data, data, flags_in(package / "problem.yaml"), {}, import);
  if (fs::exists(package / "output_validator") || fs::exists(package / "output_validators")) {
    import.lose("The package's own output validator is not kept; answers that only it accepts will fail.");
  }
  if (fs::exists(package / "problem.yaml") && load_yaml(package / "problem.yaml").find("limits") != nullptr)
    import.lose("The package's limits are not kept; set `limits:` in the suite.");
  return import;
}

}  // namespace grader
