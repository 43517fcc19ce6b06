#pragma once

#include "run/program.hpp"

namespace grader {

// Each file of that name on the user's PATH, and then on the system's.
std::vector<fs::path> tools_called(const std::string& name);
std::optional<fs::path> find_tool(const std::string& name);
// Every program can read it and its libraries, so it needs no trial.
bool is_of_the_system(const fs::path& tool);

// A command as a sandboxed program that can read its own installation, wherever that is.
Program tool_program(const Strings& command);

// Changes when the tool, or the system's headers and libraries, are replaced.
std::string tool_identity(const fs::path& executable);

}  // namespace grader
