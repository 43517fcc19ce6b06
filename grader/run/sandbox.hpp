#pragma once

#include <memory>
#include <mutex>

#include "os/files.hpp"
#include "run/console.hpp"
#include "run/launcher.hpp"

namespace grader {

struct SandboxOptions {
  bool confined = true;
  std::vector<fs::path> secrets;
  std::vector<fs::path> also_readable;
  // Run programs as this user. Only root can.
  std::string user;
};

// Runs programs, each in a fresh scratch folder and within its limits. Any number of threads may use it.
class Sandbox final : public Launcher {
 public:
  explicit Sandbox(SandboxOptions options);
  ~Sandbox() override;

  Transcript run(const Program& program, const RunRequest& request) override;
  fs::path make_folder() override;
  [[nodiscard]] std::string identity() const override;

  [[nodiscard]] const Kernel& kernel() const { return kernel_; }

 private:
  struct Cell;
  struct Attempt {
    Transcript transcript;
    bool was_suspended = false;
  };

  std::unique_ptr<Cell> take_cell();
  int ruleset_for(Cell& cell, const Program& program) const;
  Attempt run_once(const Program& program, const RunRequest& request);
  Attempt run_in(Cell& cell, const Program& program, const RunRequest& request);
  void hand_over(const fs::path& scratch, const Console& console) const;

  SandboxOptions options_;
  Kernel kernel_;
  TempFolder session_;
  fs::path shim_;
  std::string candidate_filter_;
  std::string compiler_filter_;
  std::optional<std::pair<uid_t, gid_t>> user_;

  std::mutex mutex_;
  unsigned folders_made_ = 0;
  std::vector<std::unique_ptr<Cell>> idle_;
};

}  // namespace grader
