#pragma once

#include "model/language.hpp"
#include "run/program.hpp"

namespace grader {

enum class Search { system_first, user_first };

inline Search search_for(const Language& language) {
  return language.customised ? Search::user_first : Search::system_first;
}

std::optional<fs::path> find_tool(const std::string& name, Search search);

// A command as a sandboxed program that can read its own installation, wherever that is.
Program tool_program(const Strings& command, Search search);

// Changes when the tool, or the system's headers and libraries, are replaced.
std::string tool_identity(const fs::path& executable);

}  // namespace grader
