#pragma once

#include <map>

#include "compile/elf_file.hpp"
#include "source/submission.hpp"

struct Dwarf;

namespace grader {

// A line of one of the submission's own files.
struct Place {
  std::string file;
  int line = 0;
  auto operator<=>(const Place&) const = default;
};

// Something that the student's code declares or calls.
struct Usage {
  Place place;
  std::string name;
};

struct Declarations {
  std::vector<Usage> arrays;
  std::vector<Usage> globals;  // constants are left out
  std::vector<Usage> labels;
};

// What the compiler recorded about the student's own code in a program that we built.
class DebugInfo {
 public:
  DebugInfo(const fs::path& program, const Submission& submission);

  [[nodiscard]] bool is_present() const { return dwarf_ != nullptr; }
  [[nodiscard]] std::optional<Place> place_of(std::uint64_t address) const;
  [[nodiscard]] Declarations declarations() const;
  // With demangled names, less their arguments: "std::sort", "operator new[]".
  [[nodiscard]] std::vector<Usage> calls() const;

 private:
  ElfFile elf_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
  const Submission& submission_;
};

// The submission's name for a file that a compiler or sanitizer mentions, if it is one of its own.
std::optional<std::string> own_file(const Submission& submission, std::string_view path);

}  // namespace grader
