#include "run/environment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shim/settings.h"

namespace grader {

Strings environment_for(const Program& program, const RunRequest& request, const fs::path& scratch,
                        const fs::path& shim) {
  Strings environment = program.environment;
  const auto set = [&](std::string_view name, const auto& value) {
    const auto is_set = [prefix = fmt::format("{}=", name)](const std::string& entry) {
      return entry.starts_with(prefix);
    };
    if (std::ranges::none_of(program.environment, is_set))
      environment.push_back(fmt::format("{}={}", name, value));
  };
  set("PATH", system_path);
  set("HOME", scratch.string());
  set("TMPDIR", scratch.string());
  set("TZ", "UTC");
  set("TERM", "dumb");
  if (program.role == Role::compiler) {
    set("PWD", "/proc/self/cwd");  // keeps the scratch folder's name out of what is built
    return environment;
  }
  const Conditions& conditions = request.conditions;
  set("USER", "student");
  set("LOGNAME", "student");
  set("LANG", "en_US.UTF-8");
  set("LOCPATH", (shim.parent_path() / locale_folder).string());
  set("LD_PRELOAD", shim.string());
  if (!request.pour) set(SHIM_CONSOLE, 1);
  if (!request.pour) append(environment, program.dialogue_environment);
  if (!conditions.rand.script.empty()) {
    set(SHIM_RAND, fmt::format("{}", fmt::join(conditions.rand.script, ",")));
  } else if (conditions.rand.is_supplied()) {
    set(SHIM_RAND, conditions.rand.library);
    if (conditions.clock) set(SHIM_FEED, 1);
  }
  if (conditions.clock) set(SHIM_CLOCK, *conditions.clock);
  if (program.windows_habits) set(SHIM_WINDOWS, 1);
  if (program.takes_whole_shim) set(SHIM_FILL, fmt::format("{:03}", request.uninitialised_byte));
  // The allocator's cache marks freed memory with a random key.
  if (program.takes_whole_shim) set("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
  if (!request.watch.empty()) set(SHIM_WATCH, request.watch);
  if (request.trace && request.watch.empty())
    set(program.takes_whole_shim ? SHIM_TRACE : SHIM_LINES, request.sample_after);

  return environment;
}

}  // namespace grader
