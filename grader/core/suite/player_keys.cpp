#include "suite/player_keys.hpp"

#include <nlohmann/json.hpp>

#include "suite/forms.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

nlohmann::json value_for_player(const Node& node) {
  nlohmann::json value = node.kind == Node::Kind::map    ? nlohmann::json::object()
                         : node.kind == Node::Kind::list ? nlohmann::json::array()
                                                         : nlohmann::json();
  for (const Node& item : node.items)
    (node.kind == Node::Kind::map ? value[valid_utf8(item.key)] : value.emplace_back()) =
        value_for_player(item);
  if (node.kind != Node::Kind::text) return value;
  value = nlohmann::json::parse(lower(node.text), nullptr, false);
  const bool is_plain =
      !node.quoted && !node.block_text && (value.is_number() || value.is_boolean() || value.is_null());
  return is_plain ? value : nlohmann::json(valid_utf8(node.text));
}

}  // namespace

Form<Strings> player_form() {
  Form<Strings> form = forms::paths();
  form.read = [read = form.read](const Node& node, Strings& paths, const Files& files) {
    paths.clear();
    read(node, paths, files);
  };
  return form;
}

Form<std::string> with_form() {
  const auto read = [](const Node& node, std::string& json, const Files&) {
    nlohmann::json merged = nlohmann::json::parse(json);
    for (const Node& item : node.as_map()) merged[valid_utf8(item.key)] = value_for_player(item);
    json = merged.dump();
  };
  return {read, [](const std::string& json, const std::string&, Spot) { return json; },
          R"({"type": "object"})"};
}

}  // namespace grader
