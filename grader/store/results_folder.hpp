#pragma once

#include "os/fd.hpp"
#include "os/files.hpp"
#include "store/saved.hpp"

namespace grader {

// The folder given as --out. It is locked for as long as this lives. One of format 1 is read as it is, and
// brought up to date when it is opened for writing.
class ResultsFolder {
 public:
  enum class Use { write, read };

  ResultsFolder(fs::path path, Use use);

  [[nodiscard]] const fs::path& path() const { return path_; }

  [[nodiscard]] std::optional<Record> load(const std::string& student) const;
  void save(const std::string& student, const Record& record) const;
  void keep_only(const Strings& students) const;

  // What the last run that finished said of the class as a whole.
  [[nodiscard]] std::optional<Manifest> load_manifest() const;
  void save_manifest(const Manifest& manifest) const;

  // Until the next manifest is saved, the folder is not fit to be merged.
  void mark_unfinished() const;
  [[nodiscard]] bool is_unfinished() const;

 private:
  [[nodiscard]] fs::path state() const { return path_ / "state"; }
  void migrate() const;

  fs::path path_;
  Fd lock_;
};

}  // namespace grader
