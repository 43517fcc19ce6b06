#pragma once

// What can be told of a name from the tokens next to it. Nothing here depends on the rest of the file.

#include <span>

#include "model/target.hpp"
#include "source/tokens.hpp"

namespace grader {

// A keyword with a bracket after it, which is no call.
bool takes_brackets(std::string_view word);

// As written, on one line.
std::string spelt(std::span<const Token> tokens);

inline bool is_qualified(const Tokens& code, std::size_t at) {
  return one_of(text_at(code, at - 1), {".", "->", "::"});
}

// If the name at `at` has parameters and then a body in braces, where that opens.
std::optional<std::size_t> body_after(const Tokens& code, std::size_t at);

// The first token of the declaration whose name is at `at`.
std::size_t start_of_declaration(const Tokens& code, std::size_t at);

bool defines_main(const Tokens& code);
// Whether it has the place where a program starts.
bool has_entry(const Tokens& code, const Language& language);

// What stands between the commas, in the brackets that open at `open`.
std::vector<Tokens> items_in_brackets(const Tokens& tokens, std::size_t open, bool with_angles);

// A name with an opening bracket after it.
struct Mention {
  std::string name;
  bool is_qualified = false;
};

std::vector<Mention> calls_in(std::string_view text, const Syntax& syntax);
Strings names_in(std::string_view text, const Syntax& syntax);

// "move" of "bool Board::move(int, int)".
std::string name_in_signature(std::string_view signature);

// Those of a snippet's names that a library must not supply. `functions` is as in Suite.
Strings names_to_be_own(const Snippet& snippet, const Syntax& syntax, const Strings& functions);

}  // namespace grader
