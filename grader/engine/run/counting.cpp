// The proof that a loop is endless though it counts as it goes. See repetition.hpp.

#include <dlfcn.h>

#include <cstring>
#include <map>
#include <set>

#include "os/files.hpp"
#include "run/tracee.hpp"
#include "run/x86_effect.hpp"

namespace grader {

#if defined(__x86_64__)
namespace {

constexpr std::size_t longest_round = 1000;
constexpr std::size_t longest_text = 200;

using Circuit = std::vector<std::pair<std::uint64_t, Effect>>;

X86State state_from(const user_regs_struct& r) {
  return {{r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11, r.r12, r.r13,
           r.r14, r.r15},
          r.rip,
          r.fs_base};
}

// These read past the end of their text, where a counter may lie, so they are taken at their word. A process
// with our own C library has chosen the same version of each for this processor.
std::map<std::uint64_t, std::string> text_functions_in(const std::vector<Region>& maps) {
  std::map<std::uint64_t, std::string> functions;
  for (const char* name : {"strlen", "memcmp", "strcmp"}) {
    const void* ours = ::dlsym(RTLD_DEFAULT, name);
    Dl_info library{};
    std::error_code absent;
    if (::dladdr(ours, &library) == 0) continue;
    const auto first =
        std::ranges::find(maps, fs::canonical(library.dli_fname, absent).native(), &Region::name);
    if (!absent && first != maps.end())
      functions[first->start + static_cast<std::uint64_t>(static_cast<const char*>(ours) -
                                                          static_cast<const char*>(library.dli_fbase))] =
          name;
  }
  return functions;
}

std::optional<Effect> effect_of_call(const std::string& function, const X86State& state,
                                     const Tracee& tracee) {
  Effect effect{.writes = {general_register(rax)},
                .deciders = {general_register(rsp), {state.general[rsp], 8}},
                .spoils = {status_flags}};
  for (const X86Register argument : function == "strlen" ? std::vector{rdi} : std::vector{rdi, rsi}) {
    const std::uint64_t start = state.general.at(argument);
    const std::size_t last =
        function == "memcmp" ? state.general[rdx] - 1 : tracee.bytes_at(start, longest_text).find('\0');
    if (last >= longest_text) return std::nullopt;
    append(effect.deciders, std::vector<Stretch>{general_register(argument), {start, last + 1}});
  }
  if (function == "memcmp") effect.deciders.push_back(general_register(rdx));
  for (const unsigned each : {1U, 2U, 6U, 7U, 8U, 9U, 10U, 11U})
    effect.spoils.push_back(general_register(each));
  effect.spoils.push_back(float_register(0, 16 * 16ULL));
  return effect;
}

// Until it is back where it was. Empty if it does anything that is not understood.
Circuit go_round(Tracee& tracee, const std::map<std::uint64_t, std::string>& functions) {
  const X86State start = state_from(tracee.registers());
  Circuit round;
  for (X86State now = start; round.size() < longest_round;) {
    const auto function = functions.find(now.address);
    const auto effect = function == functions.end() ? effect_of(tracee.bytes_at(now.address, 15), now)
                                                    : effect_of_call(function->second, now, tracee);
    if (!effect) break;
    std::uint64_t caller = 0;
    if (function != functions.end())
      tracee.bytes_at(now.general[rsp], sizeof caller).copy(reinterpret_cast<char*>(&caller), sizeof caller);
    if (!(function == functions.end() ? tracee.step() : tracee.run_to(caller))) break;
    round.emplace_back(now.address, *effect);
    now = state_from(tracee.registers());
    if (now.address == start.address && now.general[rsp] == start.general[rsp]) return round;
  }
  return {};
}

// That reads memory which changes by itself, to tell the time.
bool runs_the_kernels_code(const Circuit& round, const std::vector<Region>& maps) {
  const auto code = std::ranges::find(maps, "[vdso]", &Region::name);
  return code != maps.end() && std::ranges::any_of(round, [&](const auto& step) {
           return step.first >= code->start && step.first < code->end;
         });
}

// Of every register, and of the memory that the round writes.
std::map<std::uint64_t, char> bytes_written_by(const Circuit& round, const Tracee& tracee) {
  std::map<std::uint64_t, char> values;
  const auto add = [&](std::uint64_t start, std::string_view bytes) {
    for (const char byte : bytes) values[start++] = byte;
  };
  const auto general = state_from(tracee.registers()).general;
  // Overflow is moved to a bit of the lowest byte that is always clear.
  values[status_flags.start] =
      static_cast<char>(tracee.registers().eflags | (tracee.registers().eflags >> 8U & 8U));
  const user_fpregs_struct floats = tracee.float_registers();
  add(first_register, {reinterpret_cast<const char*>(general.data()), sizeof general});
  add(float_register(0).start, {reinterpret_cast<const char*>(floats.xmm_space), sizeof floats.xmm_space});
  for (const auto& [address, effect] : round) {
    for (const Stretch& each : effect.writes) {
      if (each.start < first_register) add(each.start, tracee.bytes_at(each.start, each.size));
    }
  }
  return values;
}

bool decides_nothing(std::set<std::uint64_t> changing, const Circuit& round) {
  for (std::size_t known = 0; std::exchange(known, changing.size()) < changing.size();) {
    std::set<std::uint64_t> now = changing;
    const auto changes = [&](const Stretch& each) {
      const auto found = now.lower_bound(each.start);
      return found != now.end() && *found < each.start + each.size;
    };
    const auto mark = [&](const std::vector<Stretch>& all, bool as_changing) {
      for (const Stretch& each : all) {
        for (std::uint64_t at = each.start; at < each.start + each.size; ++at)
          as_changing ? void(now.insert(at)) : void(now.erase(at));
      }
    };
    for (const auto& [address, effect] : round) {
      if (std::ranges::any_of(effect.deciders, changes)) return false;
      mark(effect.writes, std::ranges::any_of(effect.reads, changes));
      mark(effect.spoils, true);
    }
    changing.merge(now);
  }
  return true;
}

}  // namespace

bool only_counts(pid_t process, const Outside& outside) {
  Tracee tracee(process, outside);
  // Otherwise a fraction that overflows may trap.
  constexpr unsigned all_masked = 0x1F80;
  if (!tracee.is_between_calls() || !tracee.stop_breaking() ||
      (tracee.float_registers().mxcsr & all_masked) != all_masked)
    return false;
  const std::vector<Region> maps = regions_of(process);
  const auto functions = text_functions_in(maps);
  const Circuit round = go_round(tracee, functions);
  if (round.empty() || runs_the_kernels_code(round, maps)) return false;
  const auto before = bytes_written_by(round, tracee);
  if (go_round(tracee, functions) != round) return false;
  std::set<std::uint64_t> changing;
  for (const auto& [at, value] : bytes_written_by(round, tracee)) {
    if (!before.contains(at) || before.at(at) != value) changing.insert(at);
  }
  return decides_nothing(std::move(changing), round);
}
#else
bool only_counts(pid_t /*process*/, const Outside& /*outside*/) { return false; }
#endif

}  // namespace grader
