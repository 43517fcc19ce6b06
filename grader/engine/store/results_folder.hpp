#pragma once

#include "os/fd.hpp"
#include "os/files.hpp"
#include "store/saved.hpp"
#include "text/error.hpp"

namespace grader {

// Another grader has the folder.
class Busy : public Error {
 public:
  using Error::Error;
};

// The folder given as --out. It is private, and locked for as long as this lives. Whichever release wrote it,
// it gives today's values.
class ResultsFolder {
 public:
  // A review writes too, but for so short a time that others wait for it.
  enum class Use { write, read, review };

  ResultsFolder(fs::path path, Use use);

  [[nodiscard]] const fs::path& path() const { return path_; }

  // By the name that slot_of() gives. Nothing if there is no evidence under it.
  [[nodiscard]] std::optional<Record> load(const std::string& slot) const;
  void save(const std::string& slot, const Record& record) const;
  // False if the other's record is missing or damaged.
  [[nodiscard]] bool copy(const std::string& slot, const ResultsFolder& other) const;
  [[nodiscard]] bool holds(const std::string& slot) const;
  // Nothing if the record that it was made from is gone or damaged.
  [[nodiscard]] std::optional<Writeup> load_writeup(const std::string& slot) const;
  // That part alone, and quickly. Nothing unless the write-up is in today's form.
  [[nodiscard]] std::optional<Brief> load_brief(const std::string& slot) const;
  void save_writeup(const std::string& slot, const Writeup& writeup) const;
  void keep_only(const Strings& slots) const;

  // What the last run that finished said of the class as a whole.
  [[nodiscard]] std::optional<Manifest> load_manifest() const;
  void save_manifest(const Manifest& manifest) const;

  // What the class is compared with, besides itself.
  [[nodiscard]] OlderPrograms load_older() const;
  void save_older(const OlderPrograms& programs) const;

  // Whether it has the record of anyone else.
  [[nodiscard]] bool holds_more_than(const Strings& slots) const;
  [[nodiscard]] bool has_published() const;

  // Digests of what we last wrote under that name. A write that was cut short leaves two.
  [[nodiscard]] std::optional<Strings> versions_of(const std::string& sheet) const;
  void save_versions(const std::string& sheet, const Strings& digests) const;

  // A record was saved after the manifest, so the folder is not fit to be merged or reviewed.
  [[nodiscard]] bool is_unfinished() const;

 private:
  [[nodiscard]] fs::path state() const { return path_ / "state"; }
  // Empty if there is none.
  [[nodiscard]] std::string sealed_in(std::string_view part, const std::string& slot) const;
  void save_sealed(const std::string& slot, const std::string& record) const;

  fs::path path_;
  Fd turn_;
  Fd lock_;
};

// Where a student's attempt is kept, counting from 0.
std::string slot_of(const Handin& handin, std::size_t attempt);
// Where it is moved to, before a later one is saved.
std::string slot_once_superseded(const Handin& handin, std::size_t attempt);

Strings slots_of(const std::vector<Handin>& handins);

// It changes whenever the class in that folder is published.
std::string state_of_results(const fs::path& folder);

}  // namespace grader
