#include "toolchain/libraries.hpp"

#include "text/digest.hpp"

namespace grader {

Strings Libraries::with_extension(const Strings& extensions) const {
  Strings paths;
  for (const std::string& name : names) {
    if (has(extensions, extension_of(name))) paths.push_back(folder / name);
  }
  return paths;
}

Strings Libraries::search_path(const Strings& extensions) const {
  Strings places = search_folders;
  append(places, with_extension(extensions));
  return places;
}

Libraries copy_libraries(const Suite& suite, const fs::path& folder) {
  Libraries libraries{folder};
  Digest digest;
  for (const auto& [name, path] : suite.library_files) {
    const std::string bytes = read_file(path);
    write_file(folder / name, bytes, Mode::executable);
    digest.add(libraries.names.emplace_back(name), bytes);
  }
  // The inside of a Python package is not searched.
  const auto add = [&](const fs::path& place) {
    const std::string path = (place / "").lexically_normal();
    if (fs::is_directory(path) && !fs::exists(place / "__init__.py") && !has(libraries.search_folders, path))
      libraries.search_folders.push_back(path);
  };
  for (const std::string& name : suite.library_names) {
    for (const char* part : {"include", "src", "lib"}) add(folder / name / part);
    for (fs::path place = name; !place.empty(); place = place.parent_path()) add(folder / place);
  }
  add(folder);
  libraries.identity = digest.add(suite.library_names).hex();
  return libraries;
}

void add_to_path(Strings& environment, const std::string& variable, const std::string& place) {
  const auto set = std::ranges::find_if(
      environment, [&](const std::string& each) { return each.starts_with(variable + "="); });
  if (set == environment.end()) return environment.push_back(variable + "=" + place);
  set->insert(variable.size() + 1, place + ":");
}

}  // namespace grader
