// What the rest of the grader asks of its machine, as a browser answers.

#include "os/installation.hpp"
#include "os/parallel.hpp"
#include "text/error.hpp"
#include "toolchain/choice.hpp"
#include "toolchain/native/probes.hpp"
#include "toolchain/ready_made.hpp"

namespace grader {
namespace {

[[noreturn]] void refuse_native_code() {
  fail("a browser cannot run a program that is already built; give its source");
}

}  // namespace

fs::path data_folder() { return "/grader"; }

const std::string& build_stamp() {
  static const std::string stamp = "browser";
  return stamp;
}

void parallel_for(std::size_t count, unsigned /*jobs*/, const std::function<void(std::size_t)>& work) {
  for (std::size_t i = 0; i < count; ++i) work(i);
}

std::unique_lock<std::mutex> wait_for(std::mutex& mutex) { return std::unique_lock(mutex); }

// The worker knows each tool by its name.
std::optional<Tool> tool_for(const Language& /*language*/, Workshop& /*workshop*/) { return std::nullopt; }
Program program_for(const Language& /*language*/, Strings command, Workshop& /*workshop*/) {
  Program program{.executable = command.front()};
  program.arguments = std::move(command);
  return program;
}
std::string identity_of_tools(const Language& language, Workshop& /*workshop*/) { return language.name; }

ElfFile::ElfFile(std::string bytes) : bytes_(std::move(bytes)), elf_(nullptr, nullptr) {
  refuse_native_code();
}
void equip_native(Program& /*program*/, const ElfFile& /*elf*/) { refuse_native_code(); }
void refuse_foreign(const fs::path& /*path*/, std::string_view /*bytes*/) { refuse_native_code(); }
ReadyMade ready_made_command(const Suite& /*suite*/, const Strings& /*command*/) { refuse_native_code(); }
Build build_ready_made(const ReadyMade& /*ready*/, const BuildOptions& /*options*/, Workshop& /*workshop*/) {
  refuse_native_code();
}
std::vector<Event> read_shim_trace(std::string_view /*log*/, const Build& /*build*/) { refuse_native_code(); }

}  // namespace grader
