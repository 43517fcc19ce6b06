#include "term/term_folder.hpp"

#include "classroom/edited_sheets.hpp"
#include "classroom/publish.hpp"
#include "os/privacy.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// It marks the folder as ours. For each sheet it has a file with digests of what we last wrote.
constexpr std::string_view sheet_versions = ".grader-term";

}  // namespace

TermFolder::TermFolder(fs::path path, const std::vector<fs::path>& results) : path_(std::move(path)) {
  for (const fs::path& each : results) {
    if (is_within(fs::weakly_canonical(fs::absolute(path_)), fs::canonical(each)))
      fail("{}: this is in the results folder {}, which `term` never changes; choose another --out",
           path_.string(), each.string());
  }
  if (!fs::is_directory(path_ / sheet_versions)) {
    if (fs::exists(path_) && !(fs::is_directory(path_) && fs::is_empty(path_)))
      fail("{}: this exists, and is not a term's folder, so it was left alone; choose a new or empty --out",
           path_.string());
    make_private_folder(path_);
    make_guarded_folder(path_ / sheet_versions);
  }
  lock_ = wait_for_lock(path_);
  keep_private(path_);
}

void TermFolder::write(const std::string& name, std::string_view bytes) const {
  write_atomically(path_ / name, bytes, Mode::guarded);
}

void TermFolder::write_sheet(const std::string& name, const std::string& bytes) {
  const fs::path versions = path_ / sheet_versions / name;
  const auto there = read_if_present(path_ / name);
  if (there && there != bytes && !has(words_of(read_if_present(versions).value_or("")), digest_of(*there))) {
    const std::string aside = name_aside(path_ / name, "edited").filename();
    write(aside, *there);
    moved_.push_back(word(EditedSheet{name, aside}));
  }
  // Both, in case the next write is cut short.
  write_atomically(versions, digest_of(bytes) + "\n" + digest_of(there.value_or("")), Mode::guarded);
  write(name, bytes);
  sheets_.push_back(name);
}

Strings TermFolder::notices() const {
  Strings notices = moved_;
  for (const fs::path& known : list_folder(path_ / sheet_versions)) {
    const std::string name = known.filename();
    if (!has(sheets_, name) && fs::exists(path_ / name))
      notices.push_back(fmt::format(
          "{} holds the totals of an earlier run. Give --roster again before you upload it.", visible(name)));
  }
  if (is_open_to_everyone(path_)) notices.push_back(word_open_folder(path_));
  return notices;
}

}  // namespace grader
