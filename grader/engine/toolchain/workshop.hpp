#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "model/tool.hpp"
#include "run/launcher.hpp"
#include "store/cache.hpp"
#include "toolchain/libraries.hpp"

namespace grader {

// What one run of a compiler or another tool came to.
struct ToolRun {
  bool ok = false;
  // It ended by itself, so it would do the same again.
  bool repeatable = true;
  std::optional<Stopped> stopped;
  std::string log;
  FileSet files;
};

// What every toolchain builds with: tools that run in the sandbox, the cache, and folders for what they make.
// Any number of threads may use it.
class Workshop {
 public:
  // `plain` leaves out every shortcut: the cache, precompiled headers and the faster linker.
  Workshop(Launcher& launcher, bool cache_builds, bool plain);

  [[nodiscard]] Launcher& launcher() const { return launcher_; }
  [[nodiscard]] bool is_plain() const { return plain_; }
  [[nodiscard]] bool caches_builds() const { return cache_builds_; }
  [[nodiscard]] const Cache& cache() const { return cache_; }

  // Then what makes later builds quicker is made sooner.
  void expect_many_builds() { expects_many_builds_ = true; }
  [[nodiscard]] bool expects_many_builds() const { return expects_many_builds_; }

  // Before anything is built.
  void take_libraries(const Suite& suite) {
    if (!suite.library_files.empty()) libraries_ = copy_libraries(suite, launcher_.make_folder());
  }
  [[nodiscard]] const Libraries& libraries() const { return libraries_; }

  // With no file named as wanted, all are.
  ToolRun run_tool(Program tool, const FileSet& files, const Strings& wanted);
  ToolRun cached(const std::string& key, const std::function<ToolRun()>& make);

  // A folder with these files, which goes with the last copy of the pointer.
  std::shared_ptr<const fs::path> install(const FileSet& files);
  // A copy that programs may read of one of the installation's folders.
  fs::path lend(const std::string& data_path);

  // A folder that is made once, and lasts as long as this does.
  std::shared_ptr<const fs::path> keep(const std::string& key,
                                       const std::function<std::shared_ptr<const fs::path>()>& make);

  // Likewise the choice of a tool.
  Tool tool(const std::string& key, const std::function<Tool()>& choose);

  // And the answer to a question, which `choose` may ask.
  std::string answer(const std::string& key, const std::function<std::string()>& ask);

  // True only the first time that it is asked of a key.
  bool claim(const std::string& key);

  // Waits for any other thread that has asked with this key, and still holds the lock.
  std::unique_lock<std::mutex> turn_at(const std::string& key);

 private:
  struct Kept {
    std::mutex mutex;
    std::optional<std::shared_ptr<const fs::path>> folder;
  };

  Launcher& launcher_;
  Cache cache_;
  bool cache_builds_;
  bool plain_;
  bool expects_many_builds_ = false;
  Libraries libraries_;
  std::mutex mutex_;
  std::set<std::string> claimed_;
  std::map<std::string, fs::path> lent_;
  std::map<std::string, Kept> kept_;
  std::mutex choosing_;
  std::map<std::string, Tool> tools_;
  std::mutex asking_;
  std::map<std::string, std::string> answers_;
};

}  // namespace grader
