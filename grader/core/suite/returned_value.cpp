#include "suite/returned_value.hpp"

#include "model/value.hpp"
#include "suite/scalars.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Value scalar_value(const std::string& text, bool is_quoted) {
  if (is_quoted) return {Value::Kind::text, text};
  if (one_of(text, {"~", "Null", "NULL"})) return {Value::Kind::null, "null"};
  if (one_of(text, {"TRUE", "FALSE"})) return {Value::Kind::truth, lower(text)};
  Value value =
      parse_value(one_of(lower(text), {".inf", "-.inf", ".nan"}) ? replace_all(lower(text), ".", "") : text);
  return value.can_be_shown() ? value : Value{Value::Kind::text, text};
}

Value value_from(const Node& node) {
  if (node.kind == Node::Kind::text || node.kind == Node::Kind::empty)
    return scalar_value(node.as_text(), node.quoted);
  if (const Node* literal = node.find("literal");
      literal != nullptr && node.items.size() == 1 && !literal->key_quoted) {
    Value value = parse_value(literal->as_text());
    if (!value.can_be_shown())
      literal->reject(R"(this is not a literal; write one such as '{(1, 2), (3, 4)}')");
    return value;
  }
  const bool has_no_values =
      std::ranges::count(node.items, Node::Kind::empty, &Node::kind) == std::ssize(node.items);
  Value value{node.kind == Node::Kind::list ? Value::Kind::list
              : has_no_values               ? Value::Kind::set
                                            : Value::Kind::map};
  for (const Node& item : node.items) {
    if (value.kind != Value::Kind::list) value.items.push_back(scalar_value(item.key, item.key_quoted));
    if (value.kind != Value::Kind::set) value.items.push_back(value_from(item));
  }
  return value;
}

// Nothing where YAML has no plain way to say it.
std::optional<std::string> yaml_of(const Value& value) {
  if (!value.type.empty() || (value.kind == Value::Kind::object && !value.items.empty())) return std::nullopt;
  if (value.is_textual())
    return first_invalid_utf8(value.text) ? std::nullopt : std::optional(quoted_scalar(value.text));
  if (!value.text.empty()) return value.text;
  std::string text;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const bool is_key = value.kind == Value::Kind::set || (value.kind == Value::Kind::map && i % 2 == 0);
    const auto item = yaml_of(value.items[i]);
    if (!item || (is_key && !value.items[i].is_textual() && value.items[i].text.empty())) return std::nullopt;
    text += (i == 0 ? "" : value.kind == Value::Kind::map && !is_key ? ": " : ", ") + *item;
  }
  return value.is_sequence() ? "[" + text + "]" : "{" + text + "}";
}

}  // namespace

std::string literal_from(const Node& node) { return literal_of(value_from(node)); }

std::string yaml_of_literal(const std::string& literal, bool keeps_types) {
  const Value value = keeps_types ? parse_value(literal) : plain_value(parse_value(literal));
  return yaml_of(value).value_or("{literal: " + yaml_scalar(valid_utf8(literal_of(value))) + "}");
}

}  // namespace grader
