#include "judge/value_edits.hpp"

#include <fmt/format.h>

#include "judge/values.hpp"

namespace grader {
namespace {

std::string edit_to(const Value& wanted, const Value& got) {
  if (wanted.kind != got.kind || got.kind == Value::Kind::opaque || got.kind >= Value::Kind::object)
    return "unknown\t";
  if (!got.is_textual()) return "literal\t" + got.text;
  std::string edit = "text\t";
  for (const char byte : got.text) edit += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return edit;
}

Value field_of(const Value& object, const std::string& name) {
  for (std::size_t i = 0; i + 1 < object.items.size(); i += 2) {
    if (object.items[i].text == name) return object.items[i + 1];
  }
  return {};
}

// Far enough off that no way of rounding or reducing brings it back.
Value another_than(Value value) {
  if (value.kind == Value::Kind::truth) {
    value.text = value.text == "true"    ? "false"
                 : value.text == "false" ? "true"
                 : value.text == "True"  ? "False"
                                         : "True";
  } else if (value.kind == Value::Kind::number) {
    value.text = value.text.starts_with("97") ? "53" : "97";
  } else {
    value.text = value.text == "~" ? "!" : "~";
  }
  return value;
}

std::string digits_of(std::string text) {
  std::erase_if(text, [](char c) { return !is_digit(c); });
  return text;
}

struct Editor {
  const Comparison& comparison;
  std::string edits;
  // For each field that differs, an edit that must spoil equality if that looks at it.
  Strings controls;
  bool shows_other_text = false;

  // False if they differ outside any object, or in what no field explains.
  bool add(const Value& wanted, const Value& got, const std::string& path, bool is_in_an_object) {
    if (same_value(wanted, got, comparison)) return true;
    const bool is_alike = wanted.kind == got.kind && wanted.type == got.type && !wanted.items.empty();
    if (is_alike && wanted.kind == Value::Kind::object) return add_fields(wanted, got, path);
    if (is_alike && wanted.is_sequence() && wanted.items.size() == got.items.size()) {
      for (std::size_t i = 0; i < wanted.items.size(); ++i) {
        if (!add(wanted.items[i], got.items[i], fmt::format("{}\t{}", path, i), is_in_an_object))
          return false;
      }
      return true;
    }
    edits += edit_to(wanted, got) + path + "\n";
    controls.push_back(edit_to(wanted, another_than(wanted)) + path + "\n");
    return is_in_an_object;
  }

  bool add_fields(const Value& wanted, const Value& got, const std::string& path) {
    const std::size_t before = controls.size();
    edits += "copy\t" + path + "\n";
    shows_other_text =
        shows_other_text || (!wanted.text.empty() && !got.text.empty() && wanted.text != got.text);
    for (std::size_t i = 0; i + 1 < wanted.items.size(); i += 2) {
      const std::string& name = wanted.items[i].text;
      if (!add(wanted.items[i + 1], field_of(got, name), fmt::format("{}\t{}", path, name), true))
        return false;
    }
    return controls.size() > before || digits_of(wanted.text) == digits_of(got.text);
  }
};

}  // namespace

OwnEquality own_equality(const Value& wanted, const Value& got, const Comparison& comparison,
                         const AskEquality& ask) {
  constexpr std::size_t most_controls = 12;
  Editor editor{comparison};
  if (!editor.add(wanted, got, "", false) || editor.edits.empty() || !ask(editor.edits))
    return OwnEquality::no;
  if (editor.controls.size() > most_controls) return OwnEquality::unknown;
  for (const std::string& control : editor.controls) {
    if (ask(control)) return editor.shows_other_text ? OwnEquality::no : OwnEquality::unknown;
    // As 0/0 does, it may equal everything.
    if (ask(editor.edits + "versus\n" + control)) return OwnEquality::no;
  }
  return OwnEquality::yes;
}

}  // namespace grader
