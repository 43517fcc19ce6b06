#pragma once

#include <map>

#include "model/language.hpp"
#include "model/place.hpp"
#include "text/decode.hpp"
#include "text/strings.hpp"

namespace grader {

inline constexpr std::size_t largest_source_file = 8 * megabyte;

struct SourceFile {
  enum class Owner { student, provided, reference, driver };
  std::string saved;
  // As UTF-8 with plain newlines. Lines keep their numbers.
  std::string text;
  Encoding encoding;
  bool had_crlf = false;

  Owner owner = Owner::student;
  // For a notebook, whose `text` is its code as a script.
  CellStarts cells;

  [[nodiscard]] bool is_students() const { return owner == Owner::student; }
  [[nodiscard]] bool is_secret() const { return owner >= Owner::reference; }

  FIELDS(SourceFile, saved, text, encoding, had_crlf, owner, cells);
};

// A student's program as source.
struct Submission {
  Language language;
  // By name: the units to compile, and the files that those may include.
  std::map<std::string, SourceFile> files;
  Strings units;  // the one with the entry point first
  // Other files with an entry point, which were passed over.
  Strings rivals;
  // Put before a file's name in reports, so that the user can find the file.
  std::string shown_folder;
  // The file is named after its student, so the name that they gave it is not known.
  bool renamed = false;
  // The first change in each copy of a provided file. Those copies are not among the files.
  std::vector<Place> changes_to_provided;

  // Other files that were handed in, and that the source names. No run is given them.
  Strings data_files;

  // Other programs that the same files make, where the names do not settle it. Running them does.
  std::vector<Submission> alternatives;
  // The main file of one that passed a case which this failed.
  std::string contender;

  [[nodiscard]] const std::string& main() const { return units.front(); }
  [[nodiscard]] const std::string& text_of(const std::string& name) const { return files.at(name).text; }
  [[nodiscard]] std::string shown(const std::string& name) const {
    return normal_path(joined_path(shown_folder, name));
  }
  [[nodiscard]] InCell cell_of(const Place& place) const {
    const auto file = files.find(place.file);
    return file == files.end() ? InCell{} : in_cell(file->second.cells, place.line);
  }
  FIELDS(Submission, language, files, units, rivals, shown_folder, renamed, changes_to_provided, data_files,
         alternatives, contender);
};

}  // namespace grader
