#pragma once

#include <string_view>

namespace grader {

// Of any kind that students send, whether or not it can be opened.
bool is_named_as_archive(std::string_view name);

// By its first bytes. A word processor's files are zips too, but hold no program.
bool is_an_archive_in_disguise(std::string_view name, std::string_view start);

}  // namespace grader
