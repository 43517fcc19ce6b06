#pragma once

#include "run/program.hpp"

namespace grader {

// The one way to start a program. Any number of threads may use it.
class Launcher {
 public:
  Launcher() = default;
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  virtual ~Launcher() = default;

  // What the machine lacks is an Error, and never a transcript.
  virtual Transcript run(const Program& program, const RunRequest& request) = 0;

  // A new private folder, which lasts no longer than the launcher.
  virtual fs::path make_folder() = 0;

  // A digest of all that a run depends on here, besides its program and its request.
  [[nodiscard]] virtual std::string identity() const = 0;
};

}  // namespace grader
