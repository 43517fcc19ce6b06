#pragma once

#include <algorithm>

#include "text/fields.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

// What it takes to cut a source into tokens and statements.
struct Syntax {
  enum class Blocks { braces, indented, unsaid };

  std::string line_comment = "//";
  Blocks blocks = Blocks::unsaid;

  // With semicolons too. Otherwise a statement is a line.
  [[nodiscard]] bool has_braces() const { return blocks != Blocks::indented; }
  [[nodiscard]] bool has_block_comments() const { return line_comment == "//"; }
  [[nodiscard]] bool has_directives() const { return has_braces() && line_comment != "#"; }
  FIELDS(Syntax, line_comment, blocks);
};

// For guesses at what a student meant to write.
enum class Dialect { other, c, cpp, java, python };

// How a file names the others that it needs: in a string, after #include, after `import`, or by using a
// class.
enum class Imports { paths, headers, modules, classes };

// How source files of one language are told apart, built and run. Toolchains define the bundled ones, and a
// suite may change them or add its own.
struct Language {
  std::string name;
  Strings extensions;
  // Files that are kept beside the sources, but not handed to the compiler.
  Strings headers;
  // A compiler with GCC's options.
  std::string compiler;
  Strings flags;
  Strings warnings;
  // For any language, and in place of the above where given.
  Strings build;
  Strings run;
  Syntax syntax;
  // The tokens that mark the file in which a program starts.
  std::string main_marker;
  // Words in a source that mean random numbers which the grader cannot supply.
  Strings own_random;
  bool needs_terminal = false;
  // Text in a source that means that this program needs one.
  std::string terminal_marker;
  bool reserves_memory = false;
  // Another language whose files this one builds too, and the headers that show one of those to be misnamed.
  std::string extends;
  Strings telltale_headers;
  // The suite changed or added it.
  bool customised = false;
  Dialect dialect = Dialect::other;
  Imports imports = Imports::paths;
  // A program starts in a function, and not at the top of a file.
  bool needs_entry = false;
  // Exceptions that come of a slip of the pen unless the program raises them itself, and the types that cover
  // all.
  Strings accidents;
  Strings catch_alls;
  // Those that the suite needs. An interpreter without them is passed over.
  Strings modules;
  // Those from outside that one program imports. It is given the first interpreter that has the most of them,
  // and that is as new as the suite requires.
  Strings imported;
  std::string least_version;

  // Its files include headers, and are linked into one program with one main().
  [[nodiscard]] bool is_linked() const { return !compiler.empty(); }
  [[nodiscard]] bool is_header(std::string_view file) const { return has(headers, extension_of(file)); }
  FIELDS(Language, name, extensions, headers, compiler, flags, warnings, build, run, syntax, main_marker,
         own_random, needs_terminal, terminal_marker, reserves_memory, extends, telltale_headers, customised,
         dialect, imports, needs_entry, accidents, catch_alls, modules, imported, least_version);
};

using Languages = std::vector<Language>;

inline bool is_notebook(std::string_view file_name) { return extension_of(file_name) == ".ipynb"; }

// The name that a file stands for: bank.py for bank.ipynb, and otherwise its own.
inline std::string script_name(std::string_view file_name) {
  return is_notebook(file_name) ? without_extension(file_name) + ".py" : std::string(file_name);
}

inline const Language* language_of(const Languages& languages, std::string_view file_name) {
  const std::string extension = is_notebook(file_name) ? ".py" : extension_of(file_name);
  const auto found = std::ranges::find_if(
      languages, [&](const Language& language) { return has(language.extensions, extension); });
  return found == languages.end() ? nullptr : &*found;
}

}  // namespace grader
