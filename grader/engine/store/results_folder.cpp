#include "store/results_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <set>
#include <system_error>

#include "os/files.hpp"
#include "os/privacy.hpp"
#include "os/system_error.hpp"
#include "store/migration.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// An empty file, so that making it is one step. Its name gives the folder's format.
constexpr std::string_view marker = "grader-results-2";
constexpr std::string_view marker_of_any_format = "grader-results-";

// Under the slot's own name, a grader that keeps write-ups in another form would take these for its own.
std::string seal_of_writeup(const std::string& slot) { return digest_of("writeup", slot); }

void require_ours(const fs::path& path, ResultsFolder::Use use) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored) && ::access(path.c_str(), R_OK | X_OK) != 0)
    fail(
        "{}: this folder is closed to you; to share results, keep them in a folder that your group may write "
        "in",
        path.string());
  if (fs::exists(path / "state" / marker, ignored) ||
      fs::exists(path / "state" / marker_of_format_1, ignored))
    return;
  for (const auto& entry : fs::directory_iterator(path / "state", ignored)) {
    if (entry.path().filename().native().starts_with(marker_of_any_format))
      fail("{}: these results are from a newer grader; install that one, or choose another --out",
           path.string());
  }
  if (use != ResultsFolder::Use::write)
    fail("{}: this is not a results folder; give the --out folder of `grader batch`", path.string());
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
  if (use == Use::write && !fs::exists(state())) {
    make_private_folder(path_);
    make_guarded_folder(state());
  }
  const bool writes = use != Use::read;
  turn_ = wait_for_lock(state());
  const bool is_old = fs::exists(state() / marker_of_format_1);
  lock_ = Fd(::open((state() / (is_old ? marker_of_format_1 : marker)).c_str(),
                    (writes ? O_RDWR | (is_old ? 0 : O_CREAT) : O_RDONLY) | O_CLOEXEC, 0600));
  if (!lock_) fail_system("open " + state().string());
  if (writes) keep_private(path_);
  if (::flock(lock_.get(), (writes ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Busy(fmt::format("{}: another grader is at work in this folder; wait for it{}", path_.string(),
                           use == Use::write ? ", or choose another --out" : ""));
  if (use != Use::review) turn_ = Fd();
  if (use == Use::read) return;
  if (is_old) migrate_format_1(state(), marker);
  // What a killed run was in the middle of writing.
  const Fd nobody_is_deciding = wait_for_lock(path_);
  for (const fs::path& file : list_folder(path_)) {
    if (file.filename().native().starts_with(".draft-")) fs::remove(file);
  }
}

std::string ResultsFolder::sealed_in(std::string_view part, const std::string& slot) const {
  return read_if_present(state() / part / digest_of(slot)).value_or("");
}

std::optional<Record> ResultsFolder::load(const std::string& slot) const {
  return record_of_any_release(slot, sealed_in("students", slot));
}

void ResultsFolder::save_sealed(const std::string& slot, const std::string& record) const {
  if (!is_unfinished()) write_file(state() / "unfinished", "", Mode::guarded);
  fs::remove(state() / "writeups" / digest_of(slot));
  write_atomically(state() / "students" / digest_of(slot), record, Mode::guarded);
}

void ResultsFolder::save(const std::string& slot, const Record& record) const {
  save_sealed(slot, seal(slot, record));
}

bool ResultsFolder::copy(const std::string& slot, const ResultsFolder& other) const {
  const std::string record = other.sealed_in("students", slot);
  if (!checked_body(slot, record)) return false;
  save_sealed(slot, record);
  return true;
}

bool ResultsFolder::holds(const std::string& slot) const {
  return fs::exists(state() / "students" / digest_of(slot));
}

std::optional<Writeup> ResultsFolder::load_writeup(const std::string& slot) const {
  const std::string record = sealed_in("students", slot);
  if (!checked_body(slot, record)) return std::nullopt;
  const std::string sealed = sealed_in("writeups", slot);
  auto writeup = unseal<Writeup>(seal_of_writeup(slot), sealed);
  return writeup ? std::move(writeup) : writeup_of_an_earlier_release(slot, sealed, record);
}

std::optional<Brief> ResultsFolder::load_brief(const std::string& slot) const {
  return holds(slot) ? unseal_brief(seal_of_writeup(slot), sealed_in("writeups", slot)) : std::nullopt;
}

void ResultsFolder::save_writeup(const std::string& slot, const Writeup& writeup) const {
  write_atomically(state() / "writeups" / digest_of(slot), seal(seal_of_writeup(slot), writeup),
                   Mode::guarded);
}

void ResultsFolder::keep_only(const Strings& slots) const {
  std::set<std::string> wanted;
  for (const std::string& slot : slots) wanted.insert(digest_of(slot));
  for (const char* part : {"students", "writeups"}) {
    make_guarded_folder(state() / part);
    for (const fs::path& file : list_folder(state() / part)) {
      if (!wanted.contains(file.filename())) fs::remove(file);
    }
  }
}

std::optional<Manifest> ResultsFolder::load_manifest() const { return manifest_of_any_release(state()); }

void ResultsFolder::save_manifest(const Manifest& manifest) const {
  write_atomically(state() / "class", seal("class", manifest), Mode::guarded);
  fs::remove(state() / "unfinished");
}

OlderPrograms ResultsFolder::load_older() const {
  const auto sealed = read_if_present(state() / "older");
  auto programs = sealed ? unseal<OlderPrograms>("older", *sealed) : OlderPrograms{};
  if (!programs)
    fail("{}: the programs from --against are damaged; run `grader batch` again", path_.string());
  return std::move(*programs);
}

void ResultsFolder::save_older(const OlderPrograms& programs) const {
  if (programs.empty()) {
    fs::remove(state() / "older");
  } else {
    write_atomically(state() / "older", seal("older", programs), Mode::guarded);
  }
}

bool ResultsFolder::holds_more_than(const Strings& slots) const {
  const auto is_a_record = [](const fs::path& file) { return !file.filename().native().starts_with('.'); };
  return fs::exists(state() / "students") &&
         std::ranges::count_if(list_folder(state() / "students"), is_a_record) >
             std::ranges::count_if(slots, [&](const std::string& slot) { return holds(slot); });
}

bool ResultsFolder::has_published() const { return fs::exists(path_ / "results.json"); }

std::optional<Strings> ResultsFolder::versions_of(const std::string& sheet) const {
  const auto text = read_if_present(state() / "sheets" / sheet);
  return text ? std::optional(words_of(*text)) : std::nullopt;
}

void ResultsFolder::save_versions(const std::string& sheet, const Strings& digests) const {
  write_atomically(state() / "sheets" / sheet, join(digests, "\n"), Mode::guarded);
}

bool ResultsFolder::is_unfinished() const { return fs::exists(state() / "unfinished"); }

std::string slot_once_superseded(const Handin& handin, std::size_t attempt) {
  const auto name_of_it = [](const auto& each) {
    return each.attempt.empty() ? each.origin.digest : each.attempt;
  };
  return handin.student + '\0' +
         (attempt < handin.earlier.size() ? name_of_it(handin.earlier[attempt]) : name_of_it(handin));
}

std::string slot_of(const Handin& handin, std::size_t attempt) {
  return attempt < handin.earlier.size() ? slot_once_superseded(handin, attempt) : handin.student;
}

Strings slots_of(const std::vector<Handin>& handins) {
  Strings slots;
  for (const Handin& handin : handins) {
    for (std::size_t attempt = 0; attempt <= handin.earlier.size(); ++attempt)
      slots.push_back(slot_of(handin, attempt));
  }
  return slots;
}

std::string state_of_results(const fs::path& folder) {
  std::error_code ignored;
  return digest_of(fs::last_write_time(folder / "state/class", ignored).time_since_epoch().count(),
                   fs::file_size(folder / "state/class", ignored));
}

}  // namespace grader
