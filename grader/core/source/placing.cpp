#include "source/placing.hpp"

#include "source/compose.hpp"

namespace grader {
namespace {

std::map<std::string, std::string> paths_asked_of(const Submission& source, const Strings& asked) {
  Submission own = source;
  std::erase_if(own.files, [](const auto& file) { return !file.second.is_students(); });
  std::map<std::string, std::string> paths;
  Strings lacking;
  for (const std::string& path : asked) {
    const auto is_exact = [&](const auto& file) { return ("/" + file.first).ends_with("/" + path); };
    const auto exact = std::ranges::find_if(own.files, is_exact);
    const auto name = exact != own.files.end() ? exact->first : handed_in_as(own, asked, path);
    if (!name || !paths.emplace(*name, path).second) lacking.push_back(path);
  }
  std::erase_if(own.files, [&](const auto& file) { return paths.contains(file.first); });
  for (const std::string& path : lacking) {
    const auto is_of_its_kind = [&](const auto& file) {
      return extension_of(file.first) == extension_of(path);
    };
    if (std::ranges::count_if(own.files, is_of_its_kind) == 1 &&
        std::ranges::count(lacking, extension_of(path), extension_of) == 1)
      paths.emplace(std::ranges::find_if(own.files, is_of_its_kind)->first, path);
  }
  return paths;
}

}  // namespace

std::map<std::string, std::string> place_as_asked(Submission& source, const Strings& asked) {
  const auto paths = paths_asked_of(source, asked);
  std::string from = paths.empty() ? "" : folder_of(paths.begin()->first);
  std::string to = paths.empty() ? "" : folder_of(paths.begin()->second);
  if (("/" + from).ends_with("/" + to)) from.resize(from.size() - std::exchange(to, "").size());
  const auto new_name = [&](const std::string& name) {
    return paths.contains(name)     ? paths.at(name)
           : name.starts_with(from) ? to + name.substr(from.size())
                                    : name;
  };
  std::map<std::string, std::string> old_names;
  const std::string entry = new_name(source.main());
  for (auto& [name, file] : std::exchange(source.files, {})) {
    if (!paths.contains(name) && source.files.contains(new_name(name))) continue;
    source.files[new_name(name)] = std::move(file);
    old_names[new_name(name)] = name;
  }
  choose_units(source, entry);
  return old_names;
}

}  // namespace grader
