#pragma once

#include "model/suite.hpp"
#include "toolchain/native/elf_file.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

inline constexpr std::string_view elf_magic = "\177ELF";

// A program that needs no building.
struct ReadyMade {
  Program program;
  // The command's own name, if it is no program of the C library's alone.
  std::string runtime;
  // The same for programs that behave the same, wherever they are stored. Empty when that is not known.
  std::string identity;
  std::optional<OutOfReach> out_of_reach;
};

ReadyMade ready_made_command(const Suite& suite, const Strings& command);
Build build_ready_made(const ReadyMade& ready, const BuildOptions& options, Workshop& workshop);

// An error for a program that was built for another system.
void refuse_foreign(const fs::path& path, std::string_view bytes);

// Fills in what an executable needs in order to be run as a candidate.
void equip_native(Program& program, const ElfFile& elf);

}  // namespace grader
