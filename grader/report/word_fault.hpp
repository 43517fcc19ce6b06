#pragma once

#include "explain/mistakes.hpp"

namespace grader {

// Faults in words.

// Whom a sentence is for, which decides what the program is called in it.
enum class Audience { student, instructor, author_of_reference };

struct Words {
  std::string title;    // "a missing space"
  std::string message;  // one sentence
};

Words word(const Fault& fault, Audience audience = Audience::student);
// `program` starts a sentence: "Your program".
Words word(const Difference& difference, std::string_view program);

Words word(const FailedCheck& check);
Words word(const WrongResult& result, const std::string& call, Dialect dialect);
Words word(const Misfit& misfit);
Words word(const Unbuilt& unbuilt);
Words word(const Unmet& unmet, const std::string& program);
Words word(const Withheld& fault, const std::string& program, Dialect dialect);
Words word(const BadEnding& bad, const std::string& program);
// A literal, as a student of that language would write it.
std::string shown_value(const std::string& literal, Dialect dialect = Dialect::other);

// What happened to a program, as the rest of a sentence: "crashed: ...".
std::string word_ending(const Transcript& run, const Limits& limits);

// "Printed by"
std::string_view word(Pointer::Role role);
Strings notes_of(const Mistake& mistake);

}  // namespace grader
