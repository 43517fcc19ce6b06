#pragma once

#include <chrono>
#include <climits>
#include <optional>
#include <tuple>

#include "support/files.hpp"
#include "support/text.hpp"

namespace grader {

using std::chrono::milliseconds;

struct Limits {
  milliseconds time{2000};
  // Time spent running or asleep. Time spent waiting for a busy processor does not count.
  std::optional<milliseconds> wall;
  std::size_t memory = 256 * megabyte;
  std::size_t output = megabyte;
  std::size_t file_size = 16 * megabyte;
  std::size_t processes = 64;

  [[nodiscard]] milliseconds wall_time() const { return wall.value_or(2 * time + milliseconds(1000)); }
  [[nodiscard]] auto fields() const { return std::tie(time, wall, memory, output, file_size, processes); }
};

// Whose rand() a program gets. An empty library leaves it the machine's own.
struct Rand {
  std::string library;
  // When there are any, rand() returns these in turn.
  std::vector<int> script;

  [[nodiscard]] bool is_supplied() const { return !library.empty() || !script.empty(); }
  [[nodiscard]] int maximum() const {
    constexpr int microsoft = 32767;
    const bool fits = std::ranges::all_of(script, [](int value) { return value <= microsoft; });
    return library == "msvc" && fits ? microsoft : INT_MAX;
  }
  [[nodiscard]] auto fields() const { return std::tie(library, script); }
};

inline constexpr long long default_clock = 1'700'000'000;

// Everything but the input that a run of a program depends on.
struct Conditions {
  Limits limits;
  Rand rand;
  std::optional<long long> clock;
  Strings args;
  FileSet files;

  [[nodiscard]] auto fields() const { return std::tie(limits, rand, clock, args, files); }
};

}  // namespace grader
