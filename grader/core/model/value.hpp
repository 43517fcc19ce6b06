#pragma once

// What a function returned. Every language's driver writes it as a literal: 6, 0.5f, true, null, 'a', "ab",
// [1, 2], (1, 2), {1, 2}, {"a": 1}, <"an object's own text">, or ? for what cannot be shown.

#include "text/strings.hpp"

namespace grader {

struct Value {
  enum class Kind { opaque, null, truth, number, character, text, object, list, tuple, set, map };

  Kind kind = Kind::opaque;
  // Of a truth, a null or a number, as it was written.
  std::string text;
  // A map has each key, then its value.
  std::vector<Value> items;

  [[nodiscard]] bool is_textual() const { return kind >= Kind::character && kind <= Kind::object; }
  [[nodiscard]] bool is_sequence() const { return kind == Kind::list || kind == Kind::tuple; }
  [[nodiscard]] bool can_be_shown() const {
    return kind != Kind::opaque && std::ranges::all_of(items, &Value::can_be_shown);
  }
};

// Opaque for what is no literal.
Value parse_value(std::string_view literal);

std::string literal_of(const Value& value);

}  // namespace grader
