#include "suite/document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string subject(const Node& node) { return node.key.empty() ? "this value" : in_quotes(node.key); }

}  // namespace

void Node::reject(std::string_view problem) const {
  fail("{}:{}: {}", file ? *file : "", key.empty() ? line : key_line, problem);
}

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Node::key);
  return kind == Kind::map && found != items.end() ? &*found : nullptr;
}

const Node& Node::require(std::string_view name, std::string_view example) const {
  const Node* found = find(name);
  if (found == nullptr)
    reject(fmt::format("\"{0}\" is missing; add a line such as `{0}: {1}`", name, example));
  return *found;
}

void Node::allow_keys(const Strings& known) const {
  for (const Node& item : as_map()) {
    if (!has(known, item.key))
      item.reject(fmt::format("unknown key {}; {}", in_quotes(item.key), suggest(item.key, known)));
  }
}

const std::string& Node::as_text() const {
  if (kind == Kind::empty)
    reject(subject(*this) + " is empty; give it a value, or write \"\" for empty text");
  if (kind != Kind::text)
    reject(subject(*this) + " must be text; put it in quotes if it holds \": \", [ or {");
  return text;
}

const std::string& Node::as_choice(const Strings& choices) const {
  if (!has(choices, as_text()))
    reject(fmt::format("{} is not known here; {}", in_quotes(text), suggest(text, choices)));
  return text;
}

bool Node::as_bool() const {
  const std::string word = lower(as_text());
  if (word != "true" && word != "false")
    reject(fmt::format("{} is {}; write true or false", subject(*this), in_quotes(text)));
  return word == "true";
}

long long Node::as_integer(long long least, long long most) const {
  const auto value = parse_number<long long>(as_text());
  if (!value || *value < least || *value > most) {
    reject(fmt::format("{} is {}; write a whole number from {} to {}", subject(*this), in_quotes(text), least,
                       most));
  }
  return *value;
}

double Node::as_number(double least, double most) const {
  const auto value = parse_number<double>(as_text());
  if (!value || !(*value >= least && *value <= most)) {
    reject(fmt::format("{} is {}; write a number from {} to {}, such as 0.5", subject(*this), in_quotes(text),
                       least, most));
  }
  return *value;
}

std::vector<const Node*> Node::as_list() const {
  if (kind == Kind::map)
    reject(subject(*this) + " must be a list; start each item with \"- \", or write [a, b]");
  if (kind == Kind::text) return {this};
  std::vector<const Node*> list;
  list.reserve(items.size());
  for (const Node& item : items) list.push_back(&item);
  return list;
}

Strings Node::as_strings() const {
  Strings strings;
  for (const Node* item : as_list()) strings.push_back(item->as_text());
  return strings;
}

const std::vector<Node>& Node::as_map() const {
  if (kind != Kind::map)
    reject(subject(*this) + " must hold keys and values; write `key: value`, with a space after the colon");
  return items;
}

}  // namespace grader
