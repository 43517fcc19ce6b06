#pragma once

#include <map>

#include "suite/import/import.hpp"

namespace grader {

// What a line of shell starts.
struct Launch {
  // The file, script or class, without its extension.
  std::string program;
  Strings args;
};

// Nothing, if the line does more than build a program and start it.
std::optional<Launch> launch_in(std::string_view command);

// The commands of one import, which must all come down to one program.
class Commands {
 public:
  // Gives the latest case its arguments. If that cannot be done, the case is left out and this is false.
  bool take(const std::string& command, Import& import);

 private:
  std::string program_;
};

}  // namespace grader
