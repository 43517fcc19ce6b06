#pragma once

// From C or C++ source to a program, for any machine.

#include "languages/c/habits.hpp"
#include "languages/c/shortcuts.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// What depends on the machine that a program is built for.
struct CTarget {
  // Makes the file "program".
  ToolRun (*compile)(const Compilation&, const BuildOptions&, Workshop&) = nullptr;
  void (*equip)(Program&, const Compilation&, const BuildOptions&, std::string&& executable) = nullptr;
};

Languages c_languages();
Build build_c_for(const CTarget& target, const Submission& submission, const BuildOptions& options,
                  Workshop& workshop);
void read_c_ending(Transcript& run, const Build& build);

Strings compile_flags(const Language& language, const BuildOptions& options, Workshop& workshop);
// The folders of the student's headers, and the units.
Strings source_arguments(const Submission& submission, const Strings& units);
const FileSet& stand_ins();
// For a build for trials.
void add_switch(Compilation& job, const BuildOptions& options);
void equip_for_trials(Program& program);
Compilation job_for(const Submission& source, const Strings& units, const Adapted& adapted,
                    const BuildOptions& options, Workshop& workshop);

}  // namespace grader
