#pragma once

#include <functional>
#include <map>

#include "model/suite.hpp"
#include "suite/document.hpp"
#include "suite/files.hpp"
#include "suite/scalars.hpp"
#include "text/decode.hpp"

namespace grader {

// Changes parts of a suite file, and leaves its comments, order, encoding and line ends as they were.
class SuiteFile {
 public:
  // A file that does not exist yet starts empty.
  SuiteFile(std::string path, Files files);

  [[nodiscard]] const Node& case_node(const std::string& name) const;
  void replace(const Node& map, const Node& value, const std::function<std::string(Spot)>& write);
  void add_cases(const std::vector<Case>& cases, const Case& defaults);

  // What to save. It is an error unless the suite then reads back with these cases in it.
  [[nodiscard]] std::string new_bytes(const Suite& suite, const std::vector<Case>& intended) const;

 private:
  [[nodiscard]] std::size_t end_of(const Node& value, bool in_flow) const;

  std::string path_;
  Files files_;
  Decoded original_;
  std::string text_;
  Node root_;
  std::map<std::size_t, std::pair<std::size_t, std::string>> changes_;
};

// "found-1", or "found-2" if that is taken.
std::string fresh_name(const std::string& stem, const std::vector<Case>& taken);

}  // namespace grader
