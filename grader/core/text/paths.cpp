#include "text/paths.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace grader {

std::string base_name(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::string folder_of(std::string_view path) { return std::string(path.substr(0, path.rfind('/') + 1)); }

std::string extension_of(std::string_view path) { return lower(path.substr(without_extension(path).size())); }

std::string without_extension(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  const bool has_one = dot != std::string_view::npos && dot > path.rfind('/') + 1 && base_name(path) != "..";
  return std::string(has_one ? path.substr(0, dot) : path);
}

std::string joined_path(std::string_view folder, std::string_view relative) {
  if (folder.empty() || relative.starts_with('/')) return std::string(relative);
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(relative);
}

std::string normal_path(std::string_view path) {
  Strings parts;
  for (const std::string_view part : split(path, '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.emplace_back(part);
    }
  }
  return (path.starts_with('/') ? "/" : "") + join(parts, "/");
}

bool stays_inside(std::string_view relative) {
  if (relative.empty() || relative.front() == '/' || contains(relative, std::string_view("\0", 1)))
    return false;
  return std::ranges::none_of(split(relative, '/'), [](std::string_view part) { return part == ".."; });
}

}  // namespace grader
