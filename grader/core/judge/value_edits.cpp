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

struct Editor {
  const Comparison& comparison;
  std::string edits;

  bool add(const Value& wanted, const Value& got, const std::string& path, bool is_in_an_object) {
    if (same_value(wanted, got, comparison)) return true;
    const bool is_alike = wanted.kind == got.kind && wanted.type == got.type && !wanted.items.empty();
    if (is_alike && wanted.kind == Value::Kind::object) {
      edits += "copy\t" + path + "\n";
      for (std::size_t i = 0; i + 1 < wanted.items.size(); i += 2) {
        const std::string& name = wanted.items[i].text;
        add(wanted.items[i + 1], field_of(got, name), fmt::format("{}\t{}", path, name), true);
      }
      return true;
    }
    if (is_alike && wanted.is_sequence() && wanted.items.size() == got.items.size()) {
      for (std::size_t i = 0; i < wanted.items.size(); ++i) {
        if (!add(wanted.items[i], got.items[i], fmt::format("{}\t{}", path, i), is_in_an_object))
          return false;
      }
      return true;
    }
    edits += edit_to(wanted, got) + path + "\n";
    return is_in_an_object;
  }
};

}  // namespace

std::optional<std::string> edits_between(const Value& wanted, const Value& got,
                                         const Comparison& comparison) {
  Editor editor{comparison, ""};
  return editor.add(wanted, got, "", false) && !editor.edits.empty() ? std::optional(editor.edits)
                                                                     : std::nullopt;
}

}  // namespace grader
