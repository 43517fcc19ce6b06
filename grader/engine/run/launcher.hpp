#pragma once

#include "run/program.hpp"
#include "text/error.hpp"

namespace grader {

// The file is closed to the sandbox, or is no program.
class Unstartable : public Error {
 public:
  using Error::Error;
};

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

  // Programs run as someone who cannot read all that we can.
  [[nodiscard]] virtual bool changes_user() const { return false; }

  // A digest of all that a run depends on here, besides its program and its request.
  [[nodiscard]] virtual std::string identity() const = 0;
};

}  // namespace grader
