#pragma once

// Landlock's interface, spelled out because the kernels we run on are newer than the headers we build with.

#include <unistd.h>

#include <cstdint>

#include "os/files.hpp"
#include "os/installation.hpp"

namespace grader::landlock {

inline constexpr std::uint64_t execute = 1U << 0U;
inline constexpr std::uint64_t write_file = 1U << 1U;
inline constexpr std::uint64_t read_file = 1U << 2U;
inline constexpr std::uint64_t read_folder = 1U << 3U;
inline constexpr std::uint64_t remove_folder = 1U << 4U;
inline constexpr std::uint64_t remove_file = 1U << 5U;
inline constexpr std::uint64_t make_folder = 1U << 7U;
inline constexpr std::uint64_t make_file = 1U << 8U;
inline constexpr std::uint64_t first_version_rights = (1U << 13U) - 1;
inline constexpr std::uint64_t refer = 1U << 13U;
inline constexpr std::uint64_t truncate = 1U << 14U;
inline constexpr std::uint64_t scope_sockets_and_signals = 3;

inline constexpr int version_with_refer = 2;
inline constexpr int version_with_truncate = 3;
inline constexpr int version_with_scopes = 6;

inline constexpr long create_call = 444;
inline constexpr long add_rule_call = 445;
inline constexpr long restrict_call = 446;

inline int version() {
  const long answer = ::syscall(create_call, nullptr, 0, 1);
  return answer < 0 ? 0 : static_cast<int>(answer);
}

inline int create_ruleset(std::uint64_t rights, std::uint64_t scopes) {
  const struct { std::uint64_t files, network, scopes; } handled{rights, 0, scopes};
  return static_cast<int>(::syscall(create_call, &handled, sizeof handled, 0));
}

inline bool allow(int ruleset, int path, std::uint64_t rights) {
  const struct __attribute__((packed)) {
    std::uint64_t rights;
    std::int32_t path;
  } rule{rights, path};
  return ::syscall(add_rule_call, ruleset, 1, &rule, 0) == 0;
}

inline bool enforce(int ruleset) { return ::syscall(restrict_call, ruleset, 0) == 0; }

}  // namespace grader::landlock
