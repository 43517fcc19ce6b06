#pragma once

#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "support/files.hpp"

namespace grader {

// A line of input, and how many bytes of output came before it was asked for.
struct TypedLine {
  std::size_t offset = 0;
  std::string text;
  // False when the line had to be typed without seeing the program ask for it.
  bool seen_waiting = true;

  [[nodiscard]] auto fields() const { return std::tie(offset, text); }
  bool operator==(const TypedLine&) const = default;
};

struct Exited {
  int code = 0;
  bool operator==(const Exited&) const = default;
};
struct Signalled {
  int signal = 0;
  bool operator==(const Signalled&) const = default;
};
// `diverged` is no limit: the output had gone wrong, and more of it would have explained nothing.
enum class Stopped { cpu_time, wall_time, memory, output, file_size, processes, diverged };
using Ending = std::variant<Exited, Signalled, Stopped>;

// What a program did in one run.
struct Transcript {
  std::string output;
  std::vector<TypedLine> typed;
  std::string errors;
  Ending ending;
  FileSet files;
  // It asked for more after the last line.
  bool met_end_of_input = false;

  [[nodiscard]] bool exited_with(int code) const { return ending == Ending(Exited{code}); }
  bool operator==(const Transcript&) const = default;
};

// A stretch of Expectation::output that is written {{regex}} and matches varying output.
struct Hole {
  std::size_t offset = 0;
  std::size_t size = 0;

  [[nodiscard]] auto fields() const { return std::tie(offset, size); }
  bool operator==(const Hole&) const = default;
};

// What a program should do.
struct Expectation {
  std::string output;
  std::vector<Hole> holes;
  // Empty when only the output is known, and not where each line is asked for.
  std::vector<TypedLine> typed;

  [[nodiscard]] std::string_view pattern(const Hole& hole) const {
    return std::string_view(output).substr(hole.offset + 2, hole.size - 4);
  }
  [[nodiscard]] auto fields() const { return std::tie(output, holes, typed); }
  bool operator==(const Expectation&) const = default;
};

inline Expectation expectation_from(const Transcript& transcript) {
  return {transcript.output, {}, transcript.typed};
}

inline std::vector<std::string> input_of(const std::vector<TypedLine>& typed) {
  std::vector<std::string> lines;
  lines.reserve(typed.size());
  for (const TypedLine& line : typed) lines.push_back(line.text);
  return lines;
}

}  // namespace grader
