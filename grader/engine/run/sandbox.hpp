#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "os/files.hpp"
#include "run/conversation.hpp"
#include "run/launcher.hpp"
#include "run/spare_users.hpp"
#include "run/turnstile.hpp"
#include "run/warden.hpp"

namespace grader {

struct SandboxOptions {
  bool confined = true;
  std::vector<fs::path> secrets;
  std::vector<fs::path> also_readable;
  // Run programs as this user. Only root can.
  std::string user;
  // Every run has a launch of its own, and all of its time.
  bool plain = false;
};

struct Layer {
  std::string name;
  bool present = false;
  // Strangers' programs are not safe without it.
  bool essential = false;
  // How it is had, or else what follows from its lack.
  std::string detail;
};

// Runs programs, each in a fresh scratch folder and within its limits. Any number of threads may use it.
class Sandbox final : public Launcher {
 public:
  explicit Sandbox(SandboxOptions options);
  ~Sandbox() override;

  Transcript run(const Program& program, const RunRequest& request) override;
  fs::path make_folder() override;
  [[nodiscard]] std::string identity() const override;

  [[nodiscard]] std::vector<Layer> layers() const;
  [[nodiscard]] bool changes_user() const override { return user_ || fence_ == Fence::spare_users; }

 private:
  struct Cell;
  struct Attempt {
    Transcript transcript;
    bool was_suspended = false;
    bool was_spoiled = false;
  };

  // What decides which cell suits a run.
  struct Errand {
    // Digests. The launch's is empty if no server may make the run.
    std::string program;
    std::string launch;
    bool is_resident = false;
  };

  std::string_view filter_for(Role role);

  // These five, and layers(), are in fencing.cpp.
  void choose_fence();
  bool can_work_with(Fence fence);
  void fence_in(Cell& cell, const Program& program, LaunchOrder& order) const;
  [[nodiscard]] std::optional<std::pair<uid_t, gid_t>> user_of(const Cell& cell) const;
  [[nodiscard]] Console console_for(const Cell& cell, bool terminal) const;
  void hand_over(const Cell& cell) const;

  LaunchOrder order_for(Cell& cell, const Program& program, const RunRequest& request, Role role);
  Attempt run_once(const Program& program, const RunRequest& request);

  // These are in serving.cpp.
  std::unique_ptr<Cell> take_cell(const Errand& errand);
  void put_back(std::unique_ptr<Cell> cell);
  bool can_be_served(const Program& program, const RunRequest& request);
  Errand errand_for(const Program& program, const RunRequest& request);
  static bool is_worth_serving(Cell& cell, Errand errand);
  std::optional<Attempt> serve_in(Cell& cell, const Program& program, const RunRequest& request);

  Attempt launch_in(Cell& cell, const Program& program, const RunRequest& request);
  [[nodiscard]] Attempt conclude(const Cell& cell, const Program& program, const RunRequest& request,
                                 const Conversation& conversation, Transcript transcript) const;

  SandboxOptions options_;
  Kernel kernel_;
  TempFolder session_;
  fs::path shim_;
  std::optional<std::pair<uid_t, gid_t>> user_;
  Fence fence_ = Fence::none;
  std::optional<SpareUsers> spare_users_;
  // Without Landlock, runs that go on at once can see one another in /proc.
  Turnstile turnstile_;

  std::mutex mutex_;
  unsigned folders_made_ = 0;
  std::vector<std::unique_ptr<Cell>> idle_;
  std::map<Role, std::string> filters_;
  // By program: how often its server has let a run down.
  std::map<std::string, int> setbacks_;
};

}  // namespace grader
