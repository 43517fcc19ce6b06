#include "report/word_build_errors.hpp"

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace grader {
namespace {

// {0} is what was written, {1} what was meant, and {2} the other line.
std::string_view sentence_for(const Blunder& blunder) {
  using enum Blunder::Kind;
  switch (blunder.kind) {
    case empty_file: return "The file is empty. Was it saved?";
    case curly_quote:
      return "This line has curly quotes ({0}), as pasted from a handout; type them again as plain quotes.";
    case odd_character:
      return "This line has a character that code cannot hold, in `{0}`; if it was pasted, type the line "
             "again.";
    case unclosed_text: return "A text on this line has no closing quote ({0}), or has a quote too many.";
    case unclosed_comment: return "The comment that starts here is never closed with `*/`.";
    case missing_semicolon: return "A semicolon (`;`) is missing at the end of this statement.";
    case colon_for_semicolon: return "This line ends with `:` where it needs a semicolon (`;`).";
    case clauses_of_for:
      return "A `for` has three parts with two semicolons between them, as in `for (i = 0; i < n; i++)`.";
    case unclosed_bracket: return "A `{0}` on this line is never closed; add the missing `{1}`.";
    case extra_bracket: return "This line has a `{0}` too many, or lacks a `{1}`.";
    case unclosed_brace: return "A closing brace (`}}`) is missing here, for the `{{` at line {2}.";
    case unopened_brace:
      return "An opening brace (`{{`) is missing after this line, for the `}}` at line {2}.";
    case extra_brace: return "This closing brace (`}}`) is one too many.";
    case semicolon_after_head: return "Delete the `;` between the function's heading and its body.";
    case semicolon_after_test:
      return "Delete the `;` here: it ends the `if`, so the `else` below belongs to nothing.";
    case semicolon_after_define:
      return "A `#define` takes no `;` or `=`: they become a part of `{0}`, and spoil line {2}.";
    case else_with_test: return "An `else` takes no condition; write `{1}` if you need one.";
    case else_needs_braces:
      return "This `if` has several statements before its `else` at line {2}, so they need braces (`{{` and "
             "`}}`) around them.";
    case missing_operator: return "Something is missing before {0}: most likely a `{1}`.";
    case other_languages_word: return "This language has no `{0}`; write `{1}`.";
    case unfinished: return "The code on this line is not finished.";
    case bad_directive: return "This line should start with `#include`.";
    case misspelt: return "There is nothing called `{0}`; did you mean `{1}`?";
    case misspelt_declaration:
      return "The name is spelt `{0}` here, but `{1}` at line {2}; make them the same.";
    case needs_include: return "`{0}` needs `#include {1}` at the top of the file.";
    case needs_namespace: return "Write `std::{0}`, or add `using namespace std;` after the #include lines.";
    case needs_import: return "`{0}` needs `import {1};` at the top of the file.";
    case needs_owner: return "This defines a function outside its class; write `{1}::{0}`.";
    case needs_new: return "To make an object, write `new {0}(...)`.";
    case needs_call: return "`{0}` is a method, so it needs brackets: `{0}()`.";
    case declared_later:
      return "`{0}` is used here before it is declared, at line {2}; declare it above this line.";
    case out_of_scope:
      return "`{0}` is not known here: the one at line {2} exists only inside its own braces.";
    case undeclared:
      return "`{0}` is used here but has not been declared; declare it first, or check its spelling and the "
             "top of the file.";
    case no_main:
      return "The program has no `main` function, which is where it starts; add `int main() {{ ... }}`.";
    case misnamed_main:
      return "The program has no `main` function to start in; this one is called `{0}`, and must be just "
             "`main`.";
    case defined_otherwise:
      return "This definition of `{0}` does not match its declaration at line {2}, `{1}`.";
    default:
      return "The function `{0}` is declared or called, but is never defined: write its body, or check its "
             "spelling.";
  }
}

}  // namespace

std::string word(const BuildError& error) {
  const Blunder& blunder = error.blunder;
  if (blunder.kind == Blunder::Kind::as_said) return in_plain_words(error.said, error.source.text);
  return fmt::format(fmt::runtime(sentence_for(blunder)), shorten(blunder.subject, 40),
                     shorten(blunder.meant, 80), blunder.other_line);
}

}  // namespace grader
