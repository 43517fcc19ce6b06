#include "classroom/results_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <set>

#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/packing.hpp"

namespace grader {
namespace {

// An empty file, so that making it is one step. Its name gives the folder's format.
constexpr std::string_view marker = "grader-results-1";
constexpr std::string_view marker_of_any_format = "grader-results-";

constexpr std::array record_fields{std::pair{"key", &Record::key},
                                   std::pair{"result", &Record::result},
                                   std::pair{"summary", &Record::summary},
                                   std::pair{"details", &Record::details},
                                   std::pair{"feedback", &Record::feedback},
                                   std::pair{"listing", &Record::listing},
                                   std::pair{"line-comment", &Record::line_comment}};

void require_ours(const fs::path& path, ResultsFolder::Use use) {
  std::error_code ignored;
  if (fs::exists(path / "state" / marker, ignored)) return;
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
  lock_ = Fd(::open((state() / marker).c_str(), (use == Use::write ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC,
                    0666));
  if (!lock_) fail_system("open " + state().string());
  if (::flock(lock_.get(), (use == Use::write ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail("{}: another grader is at work in this folder; wait for it, or choose another --out",
         path_.string());
  }
  // What a killed run was in the middle of writing.
  for (const fs::path& file : use == Use::write ? list_folder(path_) : std::vector<fs::path>{}) {
    if (file.filename().native().starts_with(".draft-")) fs::remove(file);
  }
}

std::optional<Record> ResultsFolder::load(const std::string& student) const {
  const auto sealed = read_if_present(state() / "students" / digest_of(student));
  auto files = sealed ? unseal(student, *sealed) : std::nullopt;
  if (!files) return std::nullopt;
  Record record;
  for (const auto& [name, field] : record_fields) {
    record.*field = std::move((*files)[name]);
    files->erase(name);
  }
  record.runs = std::move(*files);
  return record;
}

void ResultsFolder::save(const std::string& student, const Record& record) const {
  FileSet files = record.runs;
  for (const auto& [name, field] : record_fields) files[name] = record.*field;
  write_atomically(state() / "students" / digest_of(student), seal(student, files));
}

void ResultsFolder::keep_only(const Strings& students) const {
  std::set<std::string> wanted;
  for (const std::string& student : students) wanted.insert(digest_of(student));
  fs::create_directories(state() / "students");
  for (const fs::path& file : list_folder(state() / "students")) {
    if (!wanted.contains(file.filename())) fs::remove(file);
  }
}

Json ResultsFolder::load_manifest() const {
  const Json manifest = Json::parse(read_if_present(state() / "manifest.json").value_or(""), nullptr, false);
  return manifest.is_object() ? manifest : Json();
}

void ResultsFolder::save_manifest(const Json& manifest) const {
  write_atomically(state() / "manifest.json", manifest.dump());
  fs::remove(state() / "unfinished");
}

void ResultsFolder::mark_unfinished() const { write_file(state() / "unfinished", ""); }

bool ResultsFolder::is_finished() const {
  return !fs::exists(state() / "unfinished") && !load_manifest().is_null();
}

}  // namespace grader
