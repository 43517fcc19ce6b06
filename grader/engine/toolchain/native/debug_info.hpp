#pragma once

struct Dwarf;

#include <cstdint>
#include <memory>

#include "toolchain/native/demangle.hpp"
#include "toolchain/native/elf_file.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// "void std::sort<int*>(int*, int*)" becomes "std::sort".
std::string plain_name(const std::string& symbol);

// What the compiler recorded about the student's own code in a program that we built.
class DebugInfo {
 public:
  explicit DebugInfo(const Build& build);

  [[nodiscard]] const ElfFile& elf() const { return elf_; }
  [[nodiscard]] Dwarf* handle() const { return dwarf_.get(); }

  [[nodiscard]] bool is_present() const { return dwarf_ != nullptr; }
  [[nodiscard]] std::optional<Place> place_of(std::uint64_t address) const;
  // Arrays, globals and labels.
  [[nodiscard]] CodeFacts declarations() const;
  // With demangled names, less their arguments: "std::sort", "operator new[]".
  [[nodiscard]] std::vector<Usage> calls() const;

 private:
  ElfFile elf_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
  const Build& build_;
};

}  // namespace grader
