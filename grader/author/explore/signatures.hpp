#pragma once

// The functions of a reference that a case could call, and what their parameters take.

#include "explore/guessing.hpp"

namespace grader {

struct ArgumentSort {
  // An array is C's or Java's.
  enum class Kind { whole, real, truth, letter, text, array, list, set, tuple, map };

  Kind kind = Kind::whole;
  // Without `const` and `&`. Empty in Python.
  std::string type;
  // A map has its key and its value, a tuple has each of its items, and other containers have one.
  std::vector<ArgumentSort> items;
  // Of an array that is declared with one.
  std::size_t bound = 0;

  [[nodiscard]] bool is_container() const { return kind >= Kind::array; }
};

struct Slot {
  // What a whole number is to the sequences beside it.
  enum class Role { value, length, width, first_index, last_index, index };

  std::string name;
  // The likeliest first. Only an undeclared type leaves more than one.
  std::vector<ArgumentSort> sorts;
  Role role = Role::value;
  // The function could change the caller's variable.
  bool is_open = false;
  bool is_by_address = false;
};

struct Signature {
  // As a call spells it. A method has the class to make an object of, from the first few slots.
  std::string name;
  std::string receiver;
  std::size_t receivers_slots = 0;
  std::vector<Slot> slots;
  bool is_void = false;
  Hints body;
  // Otherwise a parameter has a type of which no value can be made up.
  bool is_callable = true;
};

inline bool has_role(const Signature& function, Slot::Role role) {
  return std::ranges::count(function.slots, role, &Slot::role) > 0;
}

std::vector<Signature> signatures_of(const Submission& reference);

}  // namespace grader
