#pragma once

#include <map>

#include "text/fields.hpp"
#include "text/strings.hpp"

namespace grader {

// Something that a program may say in its own words. docs/free-wording.md has the form of a phrase.
struct Meaning {
  // For the student: "a message that the input is not valid".
  std::string says;
  Strings any;
  // Phrases, or the names of other meanings.
  Strings none;
  // In place of phrases: a regex, which may stand anywhere in a row.
  std::string pattern;

  FIELDS(Meaning, says, any, none, pattern);
};

using Meanings = std::map<std::string, Meaning>;

// What all that a program prints before it next waits must mean.
struct Reply {
  // One of these, with only phrases in `none`. With no options, anything will do.
  std::vector<Meaning> options;
  // Words that it must not hold, whatever they mean there.
  Strings never;
  // Those of every meaning, since a longer one takes the words of a shorter.
  Strings phrases;

  FIELDS(Reply, options, never, phrases);
};

}  // namespace grader
