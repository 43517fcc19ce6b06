#pragma once

// What a parameter takes, from its type, or else from its name and how it is used.

#include "explore/signatures.hpp"

namespace grader {

// In C, C++ or Java. Nothing for a type of which no value can be made up.
std::optional<Slot> typed_slot(const std::string& type, const std::string& name, const Hints& body,
                               Dialect dialect);

// `head` is a function's name and parameters. Those that may be left out are.
std::vector<Slot> python_slots(const std::string& head, const Hints& body);

}  // namespace grader
