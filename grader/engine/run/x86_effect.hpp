#pragma once

// What an x86-64 instruction reads and writes, for the few that unoptimised arithmetic is made of.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace grader {

// Bytes of memory, or of registers, which are given addresses that no program has.
struct Stretch {
  std::uint64_t start = 0;
  std::uint64_t size = 0;

  bool operator==(const Stretch&) const = default;
};

inline constexpr std::uint64_t first_register = 1ULL << 63U;
// Numbered as instructions number them.
enum X86Register : unsigned { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi };
constexpr Stretch general_register(unsigned number, std::uint64_t size = 8) {
  return {first_register + 8ULL * number, size};
}
constexpr Stretch float_register(unsigned number, std::uint64_t size = 16) {
  return {first_register + 128 + 16ULL * number, size};
}
inline constexpr Stretch status_flags{first_register + 384, 1};

struct Effect {
  // What it writes follows from what it reads.
  std::vector<Stretch> reads;
  std::vector<Stretch> writes;
  // These settle where it goes next, which bytes it touches, and whether it traps.
  std::vector<Stretch> deciders;
  // These are left with values that mean nothing.
  std::vector<Stretch> spoils;

  bool operator==(const Effect&) const = default;
};

struct X86State {
  std::array<std::uint64_t, 16> general{};
  std::uint64_t address = 0;
  std::uint64_t thread_base = 0;
};

// Nothing for an instruction that is not known.
std::optional<Effect> effect_of(std::string_view code, const X86State& state);

}  // namespace grader
