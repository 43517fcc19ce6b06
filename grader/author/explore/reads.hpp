#pragma once

// Where a program reads its input, and what each line seems to hold, from its text.

#include "explore/guessing.hpp"

namespace grader {

// One value on a line of input.
struct Blank {
  enum class Kind { whole, real, letter, word, text };

  Kind kind = Kind::text;
  std::string name;
  // What is typed before it.
  std::string lead;
  // What the program compares it with.
  Strings words;
  std::vector<long long> edges;
  // A loop goes round that many times.
  bool is_a_count = false;
  // The program looks whether it is below zero.
  bool may_be_negative = false;

  [[nodiscard]] bool is_number() const { return kind <= Kind::real; }
};

struct LineForm {
  std::vector<Blank> blanks;
  // The last blank comes any number of times.
  bool is_a_list = false;
  // How many blanks a line has that starts with one of these commands.
  std::map<std::string, std::size_t> commands;
};

struct Read {
  LineForm form;
  // Otherwise it passes over blank lines, and the compiler's types say what it takes.
  bool takes_a_line = true;
  // Part of the last text that is printed before it.
  std::string prompt;
  // The first read of the innermost loop that it is in, and whether that loop counts its rounds.
  std::optional<std::size_t> loop;
  bool is_counted = false;
  bool may_meet_the_end = false;
};

// In the order of the source.
std::vector<Read> reads_of(const Submission& source);

// From a format as scanf() takes it.
LineForm form_from_format(std::string_view format);

}  // namespace grader
