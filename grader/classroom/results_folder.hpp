#pragma once

#include "report/json.hpp"
#include "support/fd.hpp"

namespace grader {

// All that is kept about one student between runs, and that the reports are made from.
struct Record {
  // Of everything that the result depends on. Empty when the student must be graded again regardless.
  std::string key;
  std::string result;    // the student's object in results.json
  std::string summary;   // the student's row in the overview, as JSON
  std::string details;   // HTML for the instructor
  std::string feedback;  // the student's own page
  std::string listing;
  std::string line_comment;
  FileSet runs;
};

// The folder given as --out. It is locked for as long as this lives.
class ResultsFolder {
 public:
  enum class Use { write, read };
  ResultsFolder(fs::path path, Use use);

  [[nodiscard]] const fs::path& path() const { return path_; }

  [[nodiscard]] std::optional<Record> load(const std::string& student) const;
  void save(const std::string& student, const Record& record) const;
  void keep_only(const Strings& students) const;

  // What the last run that finished said of the class as a whole; null if none has.
  [[nodiscard]] Json load_manifest() const;
  void save_manifest(const Json& manifest) const;
  // Until the next manifest is saved, the folder is not fit to be merged.
  void mark_unfinished() const;
  [[nodiscard]] bool is_finished() const;

 private:
  [[nodiscard]] fs::path state() const { return path_ / "state"; }

  fs::path path_;
  Fd lock_;
};

}  // namespace grader
