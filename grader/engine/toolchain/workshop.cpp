#include "toolchain/workshop.hpp"

#include <re2/re2.h>

#include <variant>

#include "os/files.hpp"
#include "os/installation.hpp"
#include "os/parallel.hpp"
#include "os/remove_tree.hpp"

namespace grader {

Workshop::Workshop(Launcher& launcher, bool cache_builds, bool plain)
    : launcher_(launcher),
      cache_(launcher.make_folder()),
      cache_builds_(cache_builds && !plain),
      plain_(plain) {}

ToolRun Workshop::run_tool(Program tool, const FileSet& files, const Strings& wanted) {
  tool.role = Role::compiler;
  Transcript transcript = launcher_.run(tool, {.conditions = {.limits = compiler_limits, .files = files},
                                               .pour = true,
                                               .wanted_files = wanted,
                                               .want_all_files = wanted.empty()});
  ToolRun run{.ok = transcript.exited_with(0),
              .repeatable = transcript.exited(),
              .log = replace_all(transcript.errors + transcript.output, "/proc/self/cwd/", "")};
  if (const auto* stopped = std::get_if<Stopped>(&transcript.ending)) run.stopped = *stopped;
  if (run.ok) run.files = std::move(transcript.files);
  // The linker names temporary files, which would make two runs differ.
  static const RE2 temporary(R"(/[^\s:]*/grader-\w{6}/\d{7}/[^\s:]*\.o)", RE2::Latin1);
  RE2::GlobalReplace(&run.log, temporary, "program.o");
  return run;
}

// The log is kept among the files, under the one name that none of them can have.
ToolRun Workshop::cached(const std::string& key, const std::function<ToolRun()>& make) {
  if (auto files = cache_builds_ ? cache_.load<FileSet>(key) : std::nullopt) {
    std::string log = std::move((*files)[""]);
    files->erase("");
    return {.ok = !files->empty(), .log = std::move(log), .files = std::move(*files)};
  }
  ToolRun run = make();
  if (cache_builds_ && run.repeatable) {
    run.files[""] = run.log;
    cache_.store(key, run.files);
    run.files.erase("");
  }
  return run;
}

std::shared_ptr<const fs::path> Workshop::install(const FileSet& files) {
  std::shared_ptr<const fs::path> folder(new fs::path(launcher_.make_folder()), [](const fs::path* made) {
    remove_tree(made->c_str());
    delete made;
  });
  for (const auto& [name, bytes] : files) {
    if (stays_inside(name)) write_file(*folder / name, bytes, Mode::executable);
  }
  return folder;
}

fs::path Workshop::lend(const std::string& data_path) {
  const std::scoped_lock lock(mutex_);
  if (!lent_.contains(data_path)) {
    const fs::path folder = launcher_.make_folder();
    for (const fs::path& path : list_folder(data_folder() / data_path))
      write_file(folder / path.filename(), read_file(path));
    lent_[data_path] = folder;
  }
  return lent_.at(data_path);
}

std::shared_ptr<const fs::path> Workshop::keep(const std::string& key,
                                               const std::function<std::shared_ptr<const fs::path>()>& make) {
  std::unique_lock all(mutex_);
  Kept& kept = kept_[key];
  all.unlock();
  const std::scoped_lock lock(kept.mutex);
  if (!kept.folder) kept.folder = make();
  return *kept.folder;
}

Tool Workshop::tool(const std::string& key, const std::function<Tool()>& choose) {
  const std::scoped_lock lock(choosing_);
  if (!tools_.contains(key)) tools_.emplace(key, choose());
  return tools_.at(key);
}

std::string Workshop::answer(const std::string& key, const std::function<std::string()>& ask) {
  const std::scoped_lock lock(asking_);
  if (!answers_.contains(key)) answers_.emplace(key, ask());
  return answers_.at(key);
}

bool Workshop::claim(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  return claimed_.insert(key).second;
}

std::unique_lock<std::mutex> Workshop::turn_at(const std::string& key) {
  std::unique_lock all(mutex_);
  std::mutex& own = kept_[key].mutex;
  all.unlock();
  return wait_for(own);
}

}  // namespace grader
