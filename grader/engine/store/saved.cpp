#include "store/saved.hpp"

#include <nlohmann/json.hpp>
#include <type_traits>
#include <variant>

#include "store/migration.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

using Tree = nlohmann::json;

template <typename Value>
const Strings& names_of_fields() {
  static const Strings names = words_of(replace_all(Value::field_names, ",", " "));
  return names;
}

// Out of line, or each field of each value would have a copy of nlohmann's code.
template <typename Field>
[[gnu::noinline]] void add_field(Tree& map, const std::string& name, const Field& field, const Field& usual);
template <typename Field>
[[gnu::noinline]] void read_field(Tree& map, const std::string& name, Field& field);

template <typename Value>
Tree tree_of(const Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return first_invalid_utf8(value) ? Tree::binary({value.begin(), value.end()}) : Tree(value);
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
    return value;
  } else if constexpr (std::ranges::range<Value>) {
    Tree list = Tree::array();
    for (const auto& item : value) list.push_back(tree_of(item));
    return list;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? tree_of(*value) : Tree();
  } else if constexpr (requires { value.second; }) {
    return Tree::array({tree_of(value.first), tree_of(value.second)});
  } else if constexpr (requires { value.index(); }) {
    return std::visit([&](const auto& held) { return tree_of(std::pair(value.index(), held)); }, value);
  } else {
    // A field that has its default is left out.
    static const Value blank{};
    Tree map = Tree::object();
    auto name = names_of_fields<Value>().begin();
    value.with_fields([&](const auto&... fields) {
      blank.with_fields([&](const auto&... usual) { (add_field(map, *name++, fields, usual), ...); });
    });
    return map;
  }
}

template <typename Value>
void read_tree(Tree& tree, Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    value = tree.is_binary() ? std::string(tree.get_binary().begin(), tree.get_binary().end())
                             : std::move(tree.get_ref<std::string&>());
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
    tree.get_to(value);
  } else if constexpr (requires { typename Value::mapped_type; }) {
    for (Tree& entry : tree) {
      std::string name;
      read_tree(entry.at(0), name);
      read_tree(entry.at(1), value[name]);
    }
  } else if constexpr (std::ranges::range<Value>) {
    value.clear();
    for (Tree& item : tree) read_tree(item, value.emplace_back());
  } else if constexpr (requires { value.has_value(); }) {
    if (!tree.is_null()) read_tree(tree, value.emplace());
  } else if constexpr (requires { value.second; }) {
    read_tree(tree.at(0), value.first);
    read_tree(tree.at(1), value.second);
  } else if constexpr (requires { value.index(); }) {
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      ((tree.at(0) == index ? read_tree(tree.at(1), value.template emplace<index>()) : void()), ...);
    }
    (std::make_index_sequence<std::variant_size_v<Value>>());
  } else {
    auto name = names_of_fields<Value>().begin();
    value.with_fields([&](auto&... fields) { (read_field(tree, *name++, fields), ...); });
    if constexpr (requires { bring_up_to_date(value); }) bring_up_to_date(value);
  }
}

template <typename Field>
void add_field(Tree& map, const std::string& name, const Field& field, const Field& usual) {
  if (!(field == usual)) map[name] = tree_of(field);
}

template <typename Field>
void read_field(Tree& map, const std::string& name, Field& field) {
  if (const auto found = map.find(name); found != map.end()) read_tree(*found, field);
}

}  // namespace

std::optional<std::string_view> checked_body(const std::string& key, std::string_view sealed) {
  constexpr std::size_t checksum_size = 32;
  if (sealed.size() < checksum_size) return std::nullopt;
  const std::string_view body = sealed.substr(checksum_size);
  return sealed.starts_with(digest_of(key, body)) ? std::optional(body) : std::nullopt;
}

template <typename Value>
std::string seal(const std::string& key, const Value& value) {
  std::string body;
  Tree::to_cbor(tree_of(value), body);
  return digest_of(key, body) + body;
}

template <typename Value>
std::optional<Value> unseal(const std::string& key, std::string_view sealed) {
  const auto body = checked_body(key, sealed);
  Tree tree = body ? Tree::from_cbor(body->begin(), body->end(), true, false) : Tree();
  if (!tree.is_structured()) return std::nullopt;
  Value value;
  read_tree(tree, value);
  return value;
}

std::optional<Brief> unseal_brief(const std::string& key, std::string_view sealed) {
  // A map's members are saved in the order of their names, after one byte that counts them.
  constexpr std::string_view first_name =
      "\x65"
      "brief";
  const std::string_view body = checked_body(key, sealed).value_or("");
  if (body.empty() || !body.substr(1).starts_with(first_name)) return std::nullopt;
  const std::string_view rest = body.substr(1 + first_name.size());
  Tree tree = Tree::from_cbor(rest.begin(), rest.end(), false, false);
  if (!tree.is_object()) return std::nullopt;
  Brief brief;
  read_tree(tree, brief);
  return brief;
}

template std::string seal(const std::string&, const FileSet&);
template std::string seal(const std::string&, const Dialogues&);
template std::string seal(const std::string&, const Record&);
template std::string seal(const std::string&, const Suite&);
template std::string seal(const std::string&, const TestSet&);
template std::optional<TestSet> unseal(const std::string&, std::string_view);
template std::optional<Suite> unseal(const std::string&, std::string_view);
template std::string seal(const std::string&, const Writeup&);
template std::string seal(const std::string&, const Manifest&);
template std::string seal(const std::string&, const OlderPrograms&);
template std::optional<OlderPrograms> unseal(const std::string&, std::string_view);
template std::optional<Writeup> unseal(const std::string&, std::string_view);
template std::optional<FileSet> unseal(const std::string&, std::string_view);
template std::optional<Dialogues> unseal(const std::string&, std::string_view);
template std::optional<Record> unseal(const std::string&, std::string_view);
template std::optional<Manifest> unseal(const std::string&, std::string_view);
template std::optional<FinishedRecord> unseal(const std::string&, std::string_view);
template std::optional<TextWriteup> unseal(const std::string&, std::string_view);
template std::optional<JoinedStarters> unseal(const std::string&, std::string_view);

}  // namespace grader
