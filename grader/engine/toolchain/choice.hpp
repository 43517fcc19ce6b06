#pragma once

#include "model/language.hpp"
#include "toolchain/workshop.hpp"

namespace grader {

// How a language's compiler or interpreter is asked about itself.
struct ToolQuestions {
  // The rest holds only for a command whose name starts with this. A suite may have chosen any other.
  std::string stem;
  // It is the command that runs programs, and not the one that builds them.
  bool is_interpreter = false;
  Strings for_version{"--version"};
  // How many parts of a version name a release.
  std::size_t release_parts = 1;
  // What the grader's own code in that language needs.
  std::string oldest;
  // From this version on, a program gets one verdict under all of them. Empty if each adds to the language.
  std::string alike_from;
  // Arguments that make it say where it really is, a regex that finds that, and what to put after it.
  Strings for_whereabouts;
  std::string whereabouts;
  std::string rest_of_path;
  // Another command that must come from the same installation.
  std::string companion;
  // Whether it can do its job in the sandbox.
  bool (*works)(const Program& tool, const Language& language, Workshop& workshop) = nullptr;
  // Arguments after which it takes the names of modules, and writes a line for each that it has to the file
  // `modules`. The line changes when the module does.
  Strings for_modules;
};

// The first on the user's PATH that can run in the sandbox. It is an error if there is none. Nothing for a
// language that needs no tool.
std::optional<Tool> tool_for(const Language& language, Workshop& workshop);
// The same, but nothing in place of the error.
std::optional<Tool> tool_if_any(const Language& language, Workshop& workshop);

// One of a language's commands, with the chosen tool in it.
Program program_for(const Language& language, Strings command, Workshop& workshop);

// Changes whenever building with this language's tools could give another program.
std::string identity_of_tools(const Language& language, Workshop& workshop);

}  // namespace grader
