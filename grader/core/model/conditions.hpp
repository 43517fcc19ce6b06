#pragma once

#include <algorithm>
#include <climits>
#include <optional>

#include "text/fields.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

struct Limits {
  Milliseconds time = 2000;
  // Time spent running or asleep. Time spent waiting for a busy processor does not count.
  std::optional<Milliseconds> wall;
  std::size_t memory = 256 * megabyte;
  std::size_t output = megabyte;
  std::size_t file_size = 16 * megabyte;
  std::size_t processes = 64;

  [[nodiscard]] Milliseconds wall_time() const { return wall.value_or(2 * time + 1000); }
  FIELDS(Limits, time, wall, memory, output, file_size, processes);
};

// Whose rand() a program gets. An empty library leaves it the machine's own.
struct Rand {
  std::string library;
  // When there are any, rand() returns these in turn.
  std::vector<int> script;

  [[nodiscard]] bool is_supplied() const { return !library.empty() || !script.empty(); }
  // "msvc" for any version of that.
  [[nodiscard]] std::string maker() const { return library.substr(0, library.find('-')); }
  [[nodiscard]] int maximum() const {
    constexpr int microsoft = 32767;
    const bool fits = std::ranges::all_of(script, [](int value) { return value <= microsoft; });
    return maker() == "msvc" && fits ? microsoft : INT_MAX;
  }
  FIELDS(Rand, library, script);
};

inline constexpr long long default_clock = 1'700'000'000;

// Everything but the input that a run of a program depends on.
struct Conditions {
  Limits limits;
  Rand rand;
  std::optional<long long> clock;
  Strings args;
  FileSet files;

  FIELDS(Conditions, limits, rand, clock, args, files);
};

}  // namespace grader
