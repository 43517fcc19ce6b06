#include "suite/files.hpp"

#include <algorithm>

#include "text/error.hpp"

namespace grader {

Files files_in_memory(const FileSet& files) {
  const auto list = [files](const std::string& folder) -> std::optional<Strings> {
    const std::string prefix = normal_path(folder) + "/";
    Strings paths;
    for (const auto& [name, bytes] : files) {
      const std::string path = name.substr(0, name.find('/', prefix.size()));
      if (name.starts_with(prefix) && !has(paths, path)) paths.push_back(path);
    }
    std::ranges::sort(paths, natural_less);
    return paths.empty() ? std::nullopt : std::optional(paths);
  };
  const auto read = [files](const std::string& path) {
    if (!files.contains(normal_path(path))) fail("{}: there is no such file", path);
    return files.at(normal_path(path));
  };
  const auto find = [files, list](const std::string& path) {
    return files.contains(normal_path(path)) || list(path) ? std::optional(normal_path(path)) : std::nullopt;
  };
  return {read, find, list};
}

}  // namespace grader
