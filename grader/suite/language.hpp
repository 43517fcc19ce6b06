#pragma once

#include "suite/document.hpp"

namespace grader {

// How source files of one language are built and run. The bundled ones are in languages.yaml.
struct Language {
  std::string name;
  Strings extensions;
  // Files that are kept beside the sources, but not handed to the compiler.
  Strings headers;

  // For C and C++: a compiler with GCC's options.
  std::string compiler;
  Strings flags;
  Strings warnings;

  // For any language, and in place of the above where given.
  Strings build;
  Strings run;

  std::string line_comment = "//";
  std::string main_marker;
  // Words in a source that mean random numbers which the grader cannot supply.
  Strings own_random;
  bool needs_terminal = false;
  // Text in a source that means that this program needs one.
  std::string terminal_marker;
  bool reserves_memory = false;
  // The suite chose its tools, so they are looked for on the user's PATH first.
  bool customised = false;

  [[nodiscard]] bool is_native() const { return !compiler.empty(); }
  [[nodiscard]] auto fields() const {
    return std::tie(name, extensions, headers, compiler, flags, warnings, build, run, line_comment,
                    main_marker, own_random, needs_terminal, terminal_marker, reserves_memory);
  }
};

using Languages = std::vector<Language>;

const Languages& bundled_languages();
// Adds the languages in a map, or changes the given keys of those that exist.
void read_languages(const Node& map, Languages& languages, bool customised);
const Language* language_of(const Languages& languages, std::string_view file_name);

}  // namespace grader
