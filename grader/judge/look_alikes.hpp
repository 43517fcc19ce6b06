#pragma once

#include <string>
#include <vector>

namespace grader {

struct LookAlike {
  std::string name;
  std::string plain;  // what is on the keyboard; empty for an invisible character
  std::size_t size = 0;
};

// What the text's first character looks like. Bytes that are not UTF-8 may be read in several ways.
std::vector<LookAlike> look_alikes_at(std::string_view text);

// "a hyphen", "a colon", or else the character in quotes.
std::string name_of_mark(std::string_view mark);

}  // namespace grader
