#pragma once

struct Elf;

#include <cstdint>
#include <memory>
#include <set>

#include "text/strings.hpp"

namespace grader {

// What a Linux executable says about itself.
class ElfFile {
 public:
  explicit ElfFile(std::string bytes);

  [[nodiscard]] Elf* handle() const { return elf_.get(); }
  [[nodiscard]] bool is_for_this_machine() const;
  [[nodiscard]] bool is_executable() const;
  // The dynamic loader; empty for a statically linked program.
  [[nodiscard]] std::string loader() const;
  [[nodiscard]] Strings libraries() const;
  [[nodiscard]] Strings library_folders() const;
  [[nodiscard]] Strings imported_symbols() const;
  // Empty for a stripped program.
  [[nodiscard]] Strings defined_symbols() const;

  [[nodiscard]] std::set<std::uint64_t> function_starts() const;
  // Of the global and static variables that start as zeros.
  [[nodiscard]] std::size_t zeroed_bytes() const;

  // Whether loading it may run any of its own code, before the first library's constructor.
  [[nodiscard]] bool acts_while_loading() const;
  // Whether its code may have an instruction that reads the time or a random number.
  [[nodiscard]] bool may_read_the_hardware() const;

  // Each place in the code that refers to a function. Only a program linked with --emit-relocs has them.
  struct Reference {
    std::uint64_t address;
    std::string symbol;
    // The function that it is in, and where the one that it refers to starts: 0 for a shared library's.
    std::string from;
    std::uint64_t target = 0;
  };
  [[nodiscard]] std::vector<Reference> references() const;

 private:
  [[nodiscard]] Strings dynamic_strings(std::initializer_list<long> tags) const;
  [[nodiscard]] Strings symbols(unsigned table, bool defined) const;

  std::string bytes_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
};

}  // namespace grader
