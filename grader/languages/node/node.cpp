#include <re2/re2.h>

#include "toolchain/toolchain.hpp"

namespace grader {

// JavaScript is no bundled language, but it can be run as a command or added by a suite.

namespace {

// These show their prompts on a pipe, and at a terminal would print more than the program does.
void equip_node(Program& program, const std::string& command, Workshop& /*workshop*/) {
  if (one_of(command, {"node", "nodejs", "deno"})) program.needs_terminal = false;
}

// Node.js signs off with its version only after an exception that nothing caught.
void read_node_ending(Transcript& run, const Build& build) {
  static const RE2 report(
      R"((?m)^(.+):(\d+)\n(?s:.*?)\^\n\n?(\w+)?(?:: )?(.*)\n(?s:.*)^Node\.js v[\d.]+\n\z)", RE2::Latin1);
  Uncaught error;
  std::string file;
  int line = 0;
  if (build.program.takes_whole_shim || !run.exited_with(1) ||
      !RE2::PartialMatch(run.errors, report, &file, &line, &error.type, &error.message))
    return;
  error.place = build.place_of(file, line);
  run.uncaught = std::move(error);
}

}  // namespace

Toolchain node_toolchain() {
  return {
      .handles = [](const Language&) { return false; }, .equip = equip_node, .read_ending = read_node_ending};
}

}  // namespace grader
