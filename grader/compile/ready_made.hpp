#pragma once

#include "compile/elf_file.hpp"
#include "run/program.hpp"
#include "suite/suite.hpp"

namespace grader {

inline constexpr std::string_view elf_magic = "\177ELF";

// A program that needs no building.
struct ReadyMade {
  Program program;
  // Why the suite's rand and clock cannot reach it, if they cannot.
  std::string beyond_reach;
};

ReadyMade ready_made_command(const Suite& suite, const Strings& command);
// An error for a program that was built for another system.
void refuse_foreign(const fs::path& path, std::string_view bytes);

// Fills in what an executable needs in order to be run as a candidate.
void equip_native(Program& program, const ElfFile& elf);
// A sentence, if the source makes random numbers in a way that we cannot supply.
std::string own_random_in(const Language& language, std::string_view text);

}  // namespace grader
