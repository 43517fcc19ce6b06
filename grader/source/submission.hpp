#pragma once

#include "suite/suite.hpp"

namespace grader {

inline constexpr std::size_t largest_source_file = 8 * megabyte;

// A student's program as source.
struct Submission {
  Language language;
  // As they were saved: the units to compile, and the files that those include.
  FileSet files;
  Strings units;  // the one with the entry point first
  // Put before a file's name in reports, so that the user can find the file.
  fs::path shown_folder;
  Strings notes;
  // The file is named after its student, so the name that they gave it is not known.
  bool renamed = false;

  [[nodiscard]] const std::string& main() const { return units.front(); }
  [[nodiscard]] std::string shown(const std::string& name) const {
    return (shown_folder / name).lexically_normal();
  }
  // As UTF-8 with plain newlines.
  [[nodiscard]] std::string text_of(const std::string& name) const;
  [[nodiscard]] auto fields() const { return std::tie(language, files, units, notes, renamed); }
};

// The language of a file by its name, even under a trailing .txt, or failing that by its look.
const Language* recognise(const Suite& suite, const std::string& name, std::string_view bytes);
// Whether a file by this name may be source, or be included by source.
bool may_be_source(const Suite& suite, const std::string& name);
// A Visual Studio or Code::Blocks project, which lists the files that the student builds.
bool is_project_file(const std::string& name);
// Build output, version control and the droppings of editors and archivers.
bool is_litter(std::string_view path);

// Picks the program out of what was handed in. Nothing if there is no source among the files.
std::optional<Submission> assemble(const Suite& suite, const FileSet& files);

}  // namespace grader
