#pragma once

#include <optional>
#include <string>

namespace grader {

struct LookAlike {
  std::string name;
  std::string plain;  // what is on the keyboard; empty for an invisible character
};

// Takes a code as character_at() gives it, so a Windows-1252 byte is recognised too.
std::optional<LookAlike> look_alike_of(int code);

// "a hyphen", "a colon", or else the character in quotes.
std::string name_of_mark(std::string_view mark);

}  // namespace grader
