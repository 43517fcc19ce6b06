#include "store/results_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <set>
#include <system_error>

#include "os/files.hpp"
#include "os/system_error.hpp"
#include "store/format_1.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// An empty file, so that making it is one step. Its name gives the folder's format.
constexpr std::string_view marker = "grader-results-2";
constexpr std::string_view marker_of_format_1 = "grader-results-1";
constexpr std::string_view marker_of_any_format = "grader-results-";

void require_ours(const fs::path& path, ResultsFolder::Use use) {
  std::error_code ignored;
  if (fs::exists(path / "state" / marker, ignored) ||
      fs::exists(path / "state" / marker_of_format_1, ignored))
    return;
  for (const auto& entry : fs::directory_iterator(path / "state", ignored)) {
    if (entry.path().filename().native().starts_with(marker_of_any_format))
      fail("{}: these results are from a newer grader; install that one, or choose another --out",
           path.string());
  }
  if (use == ResultsFolder::Use::read)
    fail("{}: this is not a results folder; give the --out folders of `grader batch`", path.string());
  if (!fs::exists(path, ignored)) return;
  // A run that was killed at once may have got as far as an empty state folder.
  const bool empty =
      fs::is_directory(path) && std::ranges::all_of(list_folder(path), [](const fs::path& entry) {
        return entry.filename() == "state" && fs::is_directory(entry) &&
               (fs::is_empty(entry) || fs::exists(entry / marker));
      });
  if (!empty)
    fail("{}: this exists, and is not a results folder, so it was left alone; choose a new or empty --out",
         path.string());
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path path, Use use) : path_(std::move(path)) {
  require_ours(path_, use);
  if (use == Use::write) fs::create_directories(state());
  const bool is_old = fs::exists(state() / marker_of_format_1);
  lock_ = Fd(::open((state() / (is_old ? marker_of_format_1 : marker)).c_str(),
                    (use == Use::write ? O_RDWR | (is_old ? 0 : O_CREAT) : O_RDONLY) | O_CLOEXEC, 0666));
  if (!lock_) fail_system("open " + state().string());
  if (::flock(lock_.get(), (use == Use::write ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail("{}: another grader is at work in this folder; wait for it, or choose another --out",
         path_.string());
  }
  if (use == Use::read) return;
  if (is_old) migrate();
  // What a killed run was in the middle of writing.
  for (const fs::path& file : list_folder(path_)) {
    if (file.filename().native().starts_with(".draft-")) fs::remove(file);
  }
}

// Students' records need no change: each is read in the format that it has. The lock goes with the marker.
void ResultsFolder::migrate() const {
  fs::remove(state() / "class");
  if (const auto manifest = load_manifest()) write_atomically(state() / "class", seal("class", *manifest));
  fs::rename(state() / marker_of_format_1, state() / marker);
  fs::remove(state() / "manifest.json");
}

std::optional<Record> ResultsFolder::load(const std::string& student) const {
  const auto sealed = read_if_present(state() / "students" / digest_of(student));
  if (!sealed) return std::nullopt;
  auto record = unseal<Record>(student, *sealed);
  return record ? std::move(record) : record_of_format_1(student, *sealed);
}

void ResultsFolder::save(const std::string& student, const Record& record) const {
  write_atomically(state() / "students" / digest_of(student), seal(student, record));
}

void ResultsFolder::keep_only(const Strings& students) const {
  std::set<std::string> wanted;
  for (const std::string& student : students) wanted.insert(digest_of(student));
  fs::create_directories(state() / "students");
  for (const fs::path& file : list_folder(state() / "students")) {
    if (!wanted.contains(file.filename())) fs::remove(file);
  }
}

std::optional<Manifest> ResultsFolder::load_manifest() const {
  if (const auto sealed = read_if_present(state() / "class")) return unseal<Manifest>("class", *sealed);
  return manifest_of_format_1(read_if_present(state() / "manifest.json").value_or(""),
                              [&](const std::string& student) { return load(student); });
}

void ResultsFolder::save_manifest(const Manifest& manifest) const {
  write_atomically(state() / "class", seal("class", manifest));
  fs::remove(state() / "unfinished");
}

void ResultsFolder::mark_unfinished() const { write_file(state() / "unfinished", ""); }

bool ResultsFolder::is_unfinished() const { return fs::exists(state() / "unfinished"); }

}  // namespace grader
