#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader {

// Contents by relative path.
using FileSet = std::map<std::string, std::string>;

// These work on the text of a path, with "/" between folders, and never look at a disk.
std::string base_name(std::string_view path);
// With its final "/", or empty.
std::string folder_of(std::string_view path);
// In small letters, with its dot.
std::string extension_of(std::string_view path);
std::string without_extension(std::string_view path);
// `relative` as seen from `folder`, unless it is absolute.
std::string joined_path(std::string_view folder, std::string_view relative);
// Without "." and, where it can be undone, "..".
std::string normal_path(std::string_view path);

// True for a relative path that cannot lead out of the folder it is joined to.
bool stays_inside(std::string_view relative);

}  // namespace grader
