#pragma once

#include <optional>
#include <string>

namespace grader {

// A character that word processors and other keyboards put in place of a plain one.
struct LookAlike {
  enum class Kind {
    en_dash,
    em_dash,
    minus,
    hyphen,
    curly_quote,
    no_break_space,
    wide_space,
    other_space,
    invisible,
    ellipsis,
    wide_stop,
    wide_comma,
    wide_mark,
    times,
    asterisk,
    sharp,
    greek_question,
    ligature,
    cyrillic,
    greek,
  };

  Kind kind = Kind::wide_mark;
  std::string plain;  // what is on the keyboard; empty for an invisible character
};

std::optional<LookAlike> look_alike_of(int code);

}  // namespace grader
