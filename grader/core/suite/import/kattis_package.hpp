#pragma once

#include "suite/import/import.hpp"

namespace grader {

// A problem in Kattis's package format: the legacy one, 2025-09, or a draft between them.
struct KattisPackage {
  const Files& files;
  std::string folder;
  std::string data;
  // Empty for a plain folder of cases.
  Node problem;

  // Whether `type`, or the legacy `validation`, has this word.
  [[nodiscard]] bool is(std::string_view word) const;
  // Those of a folder under data/, such as "secret/easy".
  [[nodiscard]] Node settings_of(const std::string& group) const;
  // The sources of its own judge of output, by their names in its folder.
  [[nodiscard]] FileSet validator() const;
};

KattisPackage kattis_package_at(const ImportSource& source);

// An empty node for a file that is not there.
Node yaml_if_any(const std::string& file, const Files& files);
// Every file in a folder and below it.
FileSet files_under(const std::string& folder, const Files& files);
Strings words_at(const Node& map, std::string_view key);
std::optional<double> number_at(const Node& map, std::string_view key);

// Puts the imported cases into groups that score as the package's do.
void score_as_kattis_does(const KattisPackage& package, Import& import);

}  // namespace grader
