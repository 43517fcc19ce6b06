#pragma once

// What a function returned. Every language's driver writes it as a literal: 6, 0.5f, true, null, 'a', "ab",
// [1, 2], (1, 2), {1, 2}, {"a": 1}, or ? for what cannot be shown. An object is <"its own text" {"field":
// 1}>, where either part may be empty, and starts with <= if its language compares it by its fields. Any
// value may follow its type, as in @py.tuple (1, 2).

#include "text/strings.hpp"

namespace grader {

struct Value {
  enum class Kind { opaque, null, truth, number, character, text, object, list, tuple, set, map };

  Kind kind = Kind::opaque;
  // Of a truth, a null or a number, as it was written.
  std::string text;
  // A map has each key, then its value, and so has an object for its fields.
  std::vector<Value> items;
  // The language, a dot, and the name. Empty where the kind says all that is known.
  std::string type;
  bool is_data = false;

  [[nodiscard]] bool is_textual() const { return kind >= Kind::character && kind <= Kind::object; }
  [[nodiscard]] bool is_sequence() const { return kind == Kind::list || kind == Kind::tuple; }
  [[nodiscard]] bool can_be_shown() const {
    if (kind == Kind::object && !text.empty()) return true;
    return kind != Kind::opaque && std::ranges::all_of(items, &Value::can_be_shown);
  }
};

// Opaque for what is no literal.
Value parse_value(std::string_view literal);

std::string literal_of(const Value& value);

// As a person writes it: with no types, and an object as its text if it has any.
Value plain_value(Value value);

}  // namespace grader
