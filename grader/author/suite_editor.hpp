#pragma once

#include <functional>

#include "author/yaml_writer.hpp"
#include "support/unicode.hpp"

namespace grader {

// Changes parts of a suite file, and leaves its comments, order, encoding and line ends as they were.
class SuiteFile {
 public:
  // A file that does not exist yet starts empty.
  explicit SuiteFile(fs::path path);

  [[nodiscard]] const Node& case_node(const std::string& name) const;
  // `write` is given the indent and layout of the place.
  void replace(const Node& map, const Node& value,
               const std::function<std::string(std::size_t, Layout)>& write);
  void add_cases(const std::vector<Case>& cases, const Case& defaults);

  // Writes the file, but only if the suite then reads back with exactly these cases in it.
  void save(const Suite& suite, const std::vector<Case>& intended) const;

 private:
  [[nodiscard]] std::size_t end_of(const Node& value, bool in_flow) const;

  fs::path path_;
  DecodedText original_;
  std::string text_;
  Node root_;
  std::map<std::size_t, std::pair<std::size_t, std::string>> changes_;
};

// An error for a suite that came with the grader.
void require_editable(const Suite& suite);
// Adds cases to the suite's one file, or to the file of this name in its folder. Returns the file.
fs::path save_cases(const Suite& suite, const std::vector<Case>& cases, const std::string& file_name);
// "found-1", or "found-2" if that is taken.
std::string fresh_name(const std::string& stem, const std::vector<Case>& taken);

}  // namespace grader
