#pragma once

#include "model/language.hpp"

namespace grader {

// The family of a language, for guesses at what a student meant to write. It is told by how the language is
// built.
enum class Dialect { c, cpp, java, script };

inline Dialect dialect_of(const Language& language) {
  if (!language.syntax.has_braces()) return Dialect::script;
  if (!language.is_linked()) return Dialect::java;
  return has(language.extensions, ".c") ? Dialect::c : Dialect::cpp;
}

}  // namespace grader
