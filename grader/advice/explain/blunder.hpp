#pragma once

#include "model/built.hpp"
#include "source/source_file.hpp"

namespace grader {

// What a beginner most likely did, to get a message from a compiler.
struct Blunder {
  enum class Kind {
    // No more is known than the message says.
    as_said,
    empty_file,
    curly_quote,
    odd_character,
    unclosed_text,
    unclosed_comment,
    missing_semicolon,
    colon_for_semicolon,
    clauses_of_for,
    unclosed_bracket,
    extra_bracket,
    unclosed_brace,
    unopened_brace,
    extra_brace,
    semicolon_after_head,
    semicolon_after_test,
    semicolon_after_define,
    else_with_test,
    else_needs_braces,
    missing_operator,
    other_languages_word,
    unfinished,
    bad_directive,
    misspelt,
    misspelt_declaration,
    needs_include,
    needs_namespace,
    needs_import,
    needs_owner,
    needs_new,
    needs_call,
    declared_later,
    out_of_scope,
    undeclared,
    no_main,
    misnamed_main,
    not_defined,
    defined_otherwise,
  };

  Kind kind = Kind::as_said;
  Place place;
  // What was written, what was likely meant, and another line that bears on it.
  std::string subject;
  std::string meant;
  int other_line = 0;

  // The messages after such a one mostly follow from it.
  [[nodiscard]] bool derails() const { return kind < Kind::misspelt; }
};

struct BuildError {
  Blunder blunder;
  Diagnostic said;
  SourceLine source;
};

}  // namespace grader
