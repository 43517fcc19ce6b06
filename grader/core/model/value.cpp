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
    return sound_ && trim(rest_).empty() ? value : Value{};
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
    if (one_of(text, {"true", "false", "True", "False"})) return {Kind::truth, text};
    if (one_of(text, {"null", "None"})) return {Kind::null, text};
    if (RE2::FullMatch(text, number)) return {Kind::number, text};
    sound_ = sound_ && text == "?";
    return {};
  }

  Value next(int depth) {
    constexpr int deepest = 30;
    sound_ = sound_ && depth <= deepest;
    if (take('"')) return {Kind::text, text_up_to('"')};
    if (take('\'')) return {Kind::character, text_up_to('\'')};
    if (take('[')) return items_up_to(']', Kind::list, depth);
    if (take('(')) return items_up_to(')', Kind::tuple, depth);
    if (take('{')) return items_up_to('}', Kind::set, depth);
    if (!take('<')) return word();
    Value object{Kind::object, take('"') ? text_up_to('"') : ""};
    sound_ = sound_ && take('>');
    return object;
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
  std::string items;
  for (std::size_t i = 0; i < value.items.size(); ++i)
    items += (i == 0 ? "" : value.kind == map && i % 2 == 1 ? ": " : ", ") + literal_of(value.items[i]);
  switch (value.kind) {
    case opaque: return "?";
    case character: return quoted_literal(value.text, '\'');
    case text: return quoted_literal(value.text, '"');
    case object: return "<" + quoted_literal(value.text, '"') + ">";
    case list: return "[" + items + "]";
    case tuple: return "(" + items + ")";
    case set:
    case map: return "{" + items + "}";
    default: return value.text;
  }
}

}  // namespace grader
