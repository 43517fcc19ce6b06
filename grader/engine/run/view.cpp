#include "run/view.hpp"

#include <mntent.h>

#include <array>
#include <map>
#include <memory>
#include <system_error>

#include "os/system_error.hpp"
#include "run/protocol.hpp"

namespace grader {
namespace {

using protocol::ViewStep;

const std::vector<fs::path>& mount_points() {
  static const std::vector<fs::path> points = [] {
    const std::unique_ptr<FILE, int (*)(FILE*)> table(::setmntent("/proc/self/mounts", "re"), ::endmntent);
    if (!table) fail_system("list the mounted file systems");
    std::vector<fs::path> found;
    std::array<char, 16 * kilobyte> text{};
    for (mntent entry{}; ::getmntent_r(table.get(), &entry, text.data(), text.size()) != nullptr;)
      found.emplace_back(entry.mnt_dir);
    return found;
  }();
  return points;
}

class View {
 public:
  // With each link on the way to it.
  void add(const fs::path& path, ViewStep how) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) return;
    add_links_to(path);
    places_[real] = how;
  }

  void add_link(const fs::path& name, const fs::path& target) { links_.emplace(name, target); }

  Strings steps(const fs::path& root) {
    step(ViewStep::begin, root);
    // A folder sorts before what is in it.
    for (const auto& [path, how] : places_) {
      const ViewStep around = treatment_of(path.parent_path());
      const bool is_in_sight = path != "/" && around != ViewStep::cover;
      if (how == ViewStep::cover ? is_in_sight : how != around || path == "/") place(path, how, is_in_sight);
    }
    for (const auto& [name, target] : links_) {
      if (treatment_of(name) != ViewStep::cover) continue;
      make_folders(name.parent_path());
      step(ViewStep::link, name);
      steps_.push_back(target);
    }
    // Each mount has its own flags.
    for (const fs::path& point : mount_points()) {
      if (treatment_of(point) == ViewStep::show) step(ViewStep::seal, point);
    }
    for (const fs::path& path : to_seal_) step(ViewStep::seal, path);
    return steps_;
  }

 private:
  void add_links_to(const fs::path& path) {
    fs::path reached;
    for (const fs::path& part : fs::absolute(path)) {
      std::error_code error;
      reached /= part;
      const fs::path target = fs::read_symlink(reached, error);
      if (!error && links_.emplace(reached, target).second) add_links_to(reached.parent_path() / target);
      reached = fs::canonical(reached, error);
    }
  }

  [[nodiscard]] ViewStep treatment_of(fs::path path) const {
    while (!places_.contains(path) && path.has_relative_path()) path = path.parent_path();
    return places_.contains(path) ? places_.at(path) : ViewStep::cover;
  }

  void place(const fs::path& path, ViewStep how, bool is_there) {
    std::error_code ignored;
    const bool is_folder = fs::is_directory(path, ignored);
    if (!is_there) make_folders(is_folder ? path : path.parent_path());
    if (!is_there && !is_folder) step(ViewStep::file, path);
    step(how == ViewStep::cover && !is_folder ? ViewStep::blank : how, path);
    if (how != ViewStep::lend) to_seal_.push_back(path);
  }

  void make_folders(const fs::path& path) {
    if (!path.has_relative_path() || has(folders_, path)) return;
    make_folders(path.parent_path());
    step(ViewStep::folder, folders_.emplace_back(path));
  }

  void step(ViewStep what, const fs::path& path) {
    steps_.push_back(static_cast<char>(what) + path.native());
  }

  std::map<fs::path, ViewStep> places_;
  std::map<fs::path, fs::path> links_;
  std::vector<fs::path> folders_;
  std::vector<fs::path> to_seal_{"/"};
  Strings steps_;
};

}  // namespace

Strings plan_view(const FileAccess& access, const fs::path& root) {
  View view;
  for (const fs::path& path : system_files()) view.add(path, ViewStep::show);
  // The loader needs /proc/self. A new user namespace closes all but the names of other processes.
  for (const char* path : {"/proc", "/dev/null", "/etc/alternatives"}) view.add(path, ViewStep::show);
  view.add("/proc/sys", ViewStep::cover);
  for (const fs::path& path : access.readable) view.add(path, ViewStep::show);
  for (const fs::path& path : access.secrets) {
    if (!access.is_own_file(path)) view.add(path, ViewStep::cover);
  }
  view.add(access.scratch, ViewStep::lend);
  view.add_link("/dev/fd", "/proc/self/fd");
  view.add_link("/dev/stdin", "fd/0");
  view.add_link("/dev/stdout", "fd/1");
  view.add_link("/dev/stderr", "fd/2");
  return view.steps(root);
}

}  // namespace grader
