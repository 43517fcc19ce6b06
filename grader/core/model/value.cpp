#include "model/value.hpp"

#include <fmt/format.h>

#include "text/regex.hpp"

namespace grader {
namespace {

class ValueParser {
 public:
  explicit ValueParser(std::string_view literal) : rest_(literal) {}

  Value whole() {
    Value value = next(0);
    if (!sound_ || !trim(rest_).empty()) return {};
    return value;
  }

 private:
  using Kind = Value::Kind;

  bool take(char mark) {
    while (!rest_.empty() && is_space(rest_[0])) rest_.remove_prefix(1);
    const bool is_there = rest_.starts_with(mark);
    if (is_there) rest_.remove_prefix(1);
    return is_there;
  }

  char escaped() {
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    unsigned char byte = 0;
    if (letter == 'x' && rest_.size() >= 2) {
      std::from_chars(rest_.data(), rest_.data() + 2, byte, 16);
      rest_.remove_prefix(2);
      return static_cast<char>(byte);
    }
    return letter == 'n' ? '\n' : letter == 't' ? '\t' : letter == 'r' ? '\r' : letter;
  }

  std::string text_up_to(char quote) {
    std::string text;
    while (!rest_.empty()) {
      const char c = rest_[0];
      rest_.remove_prefix(1);
      if (c == quote) return text;
      text += c == '\\' && !rest_.empty() ? escaped() : c;
    }
    sound_ = false;
    return text;
  }

  Value items_up_to(char closer, Kind kind, int depth) {
    Value value{kind};
    while (sound_ && !take(closer)) {
      value.items.push_back(next(depth + 1));
      if (kind == Kind::set && take(':')) {
        value.kind = Kind::map;
        value.items.push_back(next(depth + 1));
      }
      take(',');
    }
    sound_ = sound_ && (value.kind != Kind::map || value.items.size() % 2 == 0);
    return value;
  }

  Value word() {
    static const RE2 number(R"(-?(?:(?:0|[1-9]\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?f?|inf|nan))");
    const std::string text(rest_.substr(0, rest_.find_first_of(" ,:)]}\n")));
    rest_.remove_prefix(text.size());
    if (!text.empty() && text[0] != '0' && std::ranges::all_of(text, is_digit)) return {Kind::number, text};
    if (one_of(text, {"true", "false", "True", "False"})) return {Kind::truth, text};
    if (one_of(text, {"null", "None"})) return {Kind::null, text};
    if (RE2::FullMatch(text, number)) return {Kind::number, text};
    sound_ = sound_ && text == "?";
    return {};
  }

  Value next(int depth) {
    constexpr int deepest = 400;
    sound_ = sound_ && depth <= deepest;
    if (take('"')) return {Kind::text, text_up_to('"')};
    if (take('\'')) return {Kind::character, text_up_to('\'')};
    if (take('[')) return items_up_to(']', Kind::list, depth);
    if (take('(')) return items_up_to(')', Kind::tuple, depth);
    if (take('{')) return items_up_to('}', Kind::set, depth);
    if (take('<')) return object(depth);
    if (!take('@')) return word();
    const std::string type(rest_.substr(0, rest_.find(' ')));
    rest_.remove_prefix(type.size());
    Value typed = sound_ ? next(depth + 1) : Value{};
    typed.type = type;
    return typed;
  }

  Value object(int depth) {
    const bool is_data = take('=');
    Value value{.kind = Kind::object, .text = take('"') ? text_up_to('"') : "", .is_data = is_data};
    if (take('{')) value.items = items_up_to('}', Kind::set, depth).items;
    sound_ = sound_ && value.items.size() % 2 == 0 && take('>');
    return value;
  }

  std::string_view rest_;
  bool sound_ = true;
};

std::string quoted_literal(std::string_view text, char quote) {
  std::string literal(1, quote);
  for (const char c : text) {
    if (c == quote || c == '\\') literal += '\\';
    literal += c == '\n'                ? "\\n"
               : c == '\t'              ? "\\t"
               : is_ascii(c) && c < ' ' ? fmt::format("\\x{:02x}", static_cast<int>(c))
                                        : std::string(1, c);
  }
  return literal + quote;
}

}  // namespace

Value parse_value(std::string_view literal) { return ValueParser(literal).whole(); }

std::string literal_of(const Value& value) {
  using enum Value::Kind;
  const bool has_keys = value.kind == map || value.kind == object;
  std::string items;
  for (std::size_t i = 0; i < value.items.size(); ++i)
    items += (i == 0 ? "" : has_keys && i % 2 == 1 ? ": " : ", ") + literal_of(value.items[i]);
  const std::string type = value.type.empty() ? "" : "@" + value.type + " ";
  switch (value.kind) {
    case opaque: return "?";
    case character: return quoted_literal(value.text, '\'');
    case text: return type + quoted_literal(value.text, '"');
    case object:
      return type + (value.is_data ? "<=" : "<") + quoted_literal(value.text, '"') +
             (items.empty() ? ">" : " {" + items + "}>");
    case list: return type + "[" + items + "]";
    case tuple: return type + "(" + items + ")";
    case set:
    case map: return type + "{" + items + "}";
    default: return value.text;
  }
}

Value plain_value(Value value) {
  value.type.clear();
  value.is_data = false;
  if (value.kind == Value::Kind::object && !value.text.empty()) value.items.clear();
  for (Value& item : value.items) item = plain_value(std::move(item));
  return value;
}

}  // namespace grader
