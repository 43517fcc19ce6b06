#include "suite/import/kattis_package.hpp"

namespace grader {

Node yaml_if_any(const std::string& file, const Files& files) {
  return files.find(file) ? parse_yaml(files.read(file), file) : Node{};
}

FileSet files_under(const std::string& folder, const Files& files) {
  FileSet found;
  for (const std::string& path : files.list(folder).value_or(Strings{})) {
    if (base_name(path).starts_with('.')) continue;
    if (!files.list(path)) {
      found[base_name(path)] = files.read(path);
    } else if (files.find(path) == path) {
      for (auto& [name, bytes] : files_under(path, files))
        found[joined_path(base_name(path), name)] = std::move(bytes);
    }
  }
  return found;
}

Strings words_at(const Node& map, std::string_view key) {
  const Node* given = map.find(key);
  if (given != nullptr && given->kind == Node::Kind::map) return words_at(*given, "flags");
  return given == nullptr || given->kind == Node::Kind::empty ? Strings{}
                                                              : words_of(join(given->as_strings(), " "));
}

std::optional<double> number_at(const Node& map, std::string_view key) {
  const Node* given = map.find(key);
  return given == nullptr ? std::nullopt : parse_number<double>(given->text);
}

bool KattisPackage::is(std::string_view word) const {
  return has(words_at(problem, "type"), word) || has(words_at(problem, "validation"), word);
}

Node KattisPackage::settings_of(const std::string& group) const {
  const std::string here = group.empty() ? data : joined_path(data, group);
  const std::string newer = joined_path(here, "test_group.yaml");
  return yaml_if_any(files.find(newer) ? newer : joined_path(here, "testdata.yaml"), files);
}

FileSet KattisPackage::validator() const {
  FileSet sources;
  for (const char* name : {"output_validator", "output_validators"})
    sources.merge(files_under(joined_path(folder, name), files));
  return sources;
}

KattisPackage kattis_package_at(const ImportSource& source) {
  const Files& files = source.files;
  const std::string here = files.find(source.path).value_or(source.path);
  const std::string folder =
      !source.is_folder || base_name(here) == "data" ? normal_path(folder_of(here)) : here;
  const std::string data = joined_path(folder, "data");
  return {files, folder, files.list(data) ? files.find(data).value_or(folder) : folder,
          yaml_if_any(joined_path(folder, "problem.yaml"), files)};
}

}  // namespace grader
