#pragma once

#include "model/suite.hpp"
#include "suite/document.hpp"
#include "suite/files.hpp"

namespace grader {

// Another grader's cases, comparing as they did there.
struct Import {
  std::string source;
  std::vector<Case> cases;
  std::vector<Group> groups;
  // The files that students are asked for.
  Strings submission;
  // To be written beside the suite.
  FileSet files;
  // What could not be carried over, a sentence each.
  Strings losses;

  // Starts a case under a name that no other has.
  Case& add(std::string_view name, const Strings& input);
  // Makes the latest case expect this notation, in any order with its input. If RE2 rejects a pattern in it,
  // the case is dropped and listed.
  void expect(const std::string& notation);
  // Drops the latest case, and lists it.
  void leave_out(std::string_view reason);
  void lose(const std::string& sentence);
  // Lists each key of the map that is not one of these.
  void name_unknown_keys(const Node& map, const Strings& known);
};

inline constexpr std::string_view anything = "{{(?s:.*)}}";
// Literal text, and a regex that may match anywhere, as notation.
std::string literal_notation(std::string_view text);
std::string search_notation(std::string_view regex, std::string_view flags);

struct ImportOptions {
  // Which of a task's variations to take. By default, the first.
  std::string variation;
  // The folder of the players that stand between a program and another grader's judge.
  std::string bridges;
};

// What the user named: a folder, or a file with its text.
struct ImportSource {
  std::string path;
  std::string text;
  bool is_folder = false;
  const Files& files;
  ImportOptions options;

  [[nodiscard]] bool is_yaml() const { return !is_folder && one_of(extension_of(path), {".yaml", ".yml"}); }
};

struct Importer {
  // What it takes, for a list: "a .cs50.yaml".
  std::string takes;
  // Where its file is kept in a project's folder.
  Strings usual_paths;
  bool (*recognises)(const ImportSource&) = nullptr;
  Import (*import)(const ImportSource&) = nullptr;
};

Import import_cases(const std::string& path, const Files& files, const ImportOptions& options = {});

}  // namespace grader
