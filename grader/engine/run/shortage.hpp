#pragma once

// What this machine or this account lacks is an error of the grader, and never a program's verdict.

#include "os/files.hpp"
#include "run/program.hpp"

namespace grader {

// As many of the jobs as the descriptors suffice for. An error if they are too few for a compiler.
unsigned affordable_jobs(unsigned wanted);

// A program inherits our hard limits, so they must leave it all that its case promises.
void require_allowance_for(const Limits& limits);

// Asked after a run. A program can print any complaint, so each is checked against the machine.
void require_disk_space(const fs::path& scratch, const Transcript& transcript, const Limits& limits);
void require_limits_blameless(const Program& program, const Transcript& failed, const Limits& limits);
void require_room_for(std::size_t processes);

// Whether a run ended as it does when the kernel kills a process for want of memory.
bool was_killed(const Program& program, const Transcript& transcript);
// How often the kernel has done that since it started.
std::size_t kills_for_memory();

}  // namespace grader
