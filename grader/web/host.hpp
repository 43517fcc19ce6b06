#pragma once

#include "web/dialogue.hpp"

namespace grader {

struct Start {
  const Program& program;
  Strings environment;
  const RunRequest& request;
};

struct Finish {
  Ending ending;
  FileSet files;
};

// The worker's script, which has the compiler and the runtimes. It reports to the dialogue as a program runs.
using Host = std::function<Finish(const Start&, Dialogue&)>;

}  // namespace grader
