#pragma once

// Answers that are not one number: free text, and forms such as "09:30" or "del 2".

#include <functional>

#include "explore/prompts.hpp"

namespace grader {

// Any whole number from the first to the second, both included.
using Dice = std::function<long long(long long, long long)>;

// Whether any words will do, going by the prompt's wording. A name is not among these: it has a form.
bool asks_for_text(const Prompt& prompt);
// What to try where no case has answered the prompt: the example that it gives, or some words.
Strings first_guesses(const Prompt& prompt);

// Text of about the examples' length, made of their characters.
std::string vary_text(const Strings& examples, const Dice& dice);
bool is_like_text(const std::string& answer, const Strings& examples);

// One of the examples with other numbers in it. A daring one may go beyond what the examples span.
std::string vary_form(const Strings& examples, bool daring, const Dice& dice);
bool is_within_forms(const std::string& answer, const Strings& examples);

}  // namespace grader
