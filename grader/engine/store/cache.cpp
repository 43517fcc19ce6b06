#include "store/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <system_error>
#include <tuple>

#include "os/files.hpp"
#include "os/remove_tree.hpp"
#include "text/digest.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr std::size_t default_megabytes = 1024;
constexpr std::size_t shelves = 16;  // one for each first digit of a key, so that trimming reads little

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Any write to the file changes this.
std::string stamp_of(const fs::path& header) {
  struct stat status {};
  ::stat((header.string() + ".gch").c_str(), &status);
  return digest_of(status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                   read_if_present(header, megabyte));
}

void touch(const fs::path& path) { ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

bool is_only_a_cache(const fs::path& root) {
  return std::ranges::all_of(list_folder(root), [](const fs::path& entry) {
    return one_of(entry.filename().native(), {"builds", "headers"});
  });
}

// Drops the entries that were used longest ago.
void trim_to(const fs::path& shelf, std::size_t capacity) {
  std::vector<std::tuple<fs::file_time_type, std::size_t, fs::path>> entries;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(shelf, error)) {
    const std::size_t size =
        fs::file_size(entry.is_directory(error) ? entry.path() / "leading.h.gch" : entry.path(), error);
    entries.emplace_back(entry.last_write_time(error), size == SIZE_MAX ? 0 : size + 4 * kilobyte,
                         entry.path());
  }
  std::ranges::sort(entries, std::greater());
  std::size_t total = 0;
  for (const auto& [used, size, path] : entries) {
    if ((total += size) > capacity) fs::remove_all(path, error);
  }
}

}  // namespace

std::optional<fs::path> cache_location() {
  if (const std::string chosen = variable("GRADER_CACHE"); !chosen.empty()) {
    return chosen == "off" ? std::nullopt : std::optional(fs::absolute(chosen));
  }
  if (const std::string base = variable("XDG_CACHE_HOME"); base.starts_with('/'))
    return fs::path(base) / "grader";
  if (const std::string home = variable("HOME"); home.starts_with('/'))
    return fs::path(home) / ".cache/grader";
  return std::nullopt;
}

Cache::Cache(const fs::path& fallback)
    : root_(cache_location().value_or(fallback)),
      capacity_(parse_number<std::size_t>(variable("GRADER_CACHE_MB")).value_or(default_megabytes) *
                megabyte) {
  std::error_code ignored;
  fs::create_directories(root_.parent_path(), ignored);
  ::mkdir(root_.c_str(), 0700);
  // Programs from a cache that someone else controls must not be run.
  struct stat status {};
  const bool ours =
      ::stat(root_.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid();
  if (!ours || ::access(root_.c_str(), R_OK | W_OK | X_OK) != 0) root_ = fallback;
  // Builds and the reference's outputs are secret. A folder that has other uses, such as /tmp, is left open.
  const fs::path builds = root_ / "builds";
  if (::mkdir(builds.c_str(), 0700) != 0) ::chmod(builds.c_str(), 0700);
  if (root_ != fallback && (status.st_mode & 077) != 0 && is_only_a_cache(root_))
    ::chmod(root_.c_str(), 0700);
}

fs::path Cache::entry(const std::string& key) const { return root_ / "builds" / key.substr(0, 1) / key; }

std::string Cache::load_sealed(const std::string& key) const {
  touch(entry(key));
  return read_if_present(entry(key)).value_or("");
}

void Cache::store_sealed(const std::string& key, std::string_view sealed) const {
  try {
    write_atomically(entry(key), sealed, Mode::guarded);
    trim_to(entry(key).parent_path(), capacity_ / 2 / shelves);
  } catch (const std::runtime_error&) {
    // It will be built again next time.
  }
}

std::optional<fs::path> Cache::find_header(const std::string& key) const {
  const fs::path folder = root_ / "headers" / key;
  const auto stamp = read_if_present(folder / "stamp", kilobyte);
  if (!stamp || *stamp != stamp_of(folder / "leading.h")) return std::nullopt;
  touch(folder);
  return folder / "leading.h";
}

std::optional<fs::path> Cache::store_header(const std::string& key, std::string_view text,
                                            std::string_view compiled) const {
  const fs::path folder = root_ / "headers" / key;
  const fs::path draft = root_ / "headers" / fmt::format("draft-{}", ::gettid());
  try {
    write_file(draft / "leading.h", text);
    write_file(draft / "leading.h.gch", compiled);
    write_file(draft / "stamp", stamp_of(draft / "leading.h"));
    if (!find_header(key)) remove_tree(folder.c_str());
    fs::rename(draft, folder);
    trim_to(folder.parent_path(), capacity_ / 2);
  } catch (const std::runtime_error&) {
    remove_tree(draft.c_str());
  }
  return find_header(key);
}

void Cache::forget_header(const fs::path& header) const {
  if (is_within(header, root_)) remove_tree(header.parent_path().c_str());
}

}  // namespace grader
