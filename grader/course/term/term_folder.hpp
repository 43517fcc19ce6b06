#pragma once

#include "os/files.hpp"

namespace grader {

// The folder given as --out to `grader term`. It is as private as a results folder, and locked for as long as
// this lives.
class TermFolder {
 public:
  // It must be new, empty or a term's, and inside none of `results`.
  TermFolder(fs::path path, const std::vector<fs::path>& results);

  void write(const std::string& name, std::string_view bytes) const;
  // If someone has changed the one that is there, that is first moved aside.
  void write_sheet(const std::string& name, const std::string& bytes);

  // Of sheets that were moved aside or left from an earlier run, and of a folder left open.
  [[nodiscard]] Strings notices() const;

 private:
  fs::path path_;
  Fd lock_;
  Strings sheets_;
  Strings moved_;
};

}  // namespace grader
