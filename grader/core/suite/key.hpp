#pragma once

#include <functional>

#include "suite/document.hpp"
#include "suite/files.hpp"
#include "suite/scalars.hpp"

namespace grader {

// One row of a table of keys is all that it takes to read a key, write it, and put it in the JSON Schema.

// How one kind of value is spelt.
template <typename Value>
struct Form {
  // The value starts as the inherited one.
  std::function<void(const Node&, Value&, const Files&)> read;
  // Empty to leave the key out.
  std::function<std::string(const Value&, const Value& inherited, Spot)> write;
  // A JSON object.
  std::string schema;
};

template <typename Owner>
struct Key {
  std::string name;
  std::string about;
  Form<Owner> form;
};

template <typename Owner>
using Keys = std::vector<Key<Owner>>;

template <typename Owner, typename Member>
Owner owner_of(Member Owner::*);

// The key for a member, or a member's member. It is written only where it differs from what is inherited.
template <auto first, auto... deeper, typename Value>
auto key(std::string name, const Form<Value>& form, std::string about = "") {
  using Owner = decltype(owner_of(first));
  const auto at = [](auto& owner) -> auto& { return ((owner.*first).*....*deeper); };
  const auto read = [at, read = form.read](const Node& node, Owner& owner, const Files& files) {
    read(node, at(owner), files);
  };
  const auto write = [at, write = form.write](const Owner& owner, const Owner& inherited, Spot spot) {
    return at(owner) == at(inherited) ? "" : write(at(owner), at(inherited), spot);
  };
  return Key<Owner>{std::move(name), std::move(about), {read, write, form.schema}};
}

template <typename Owner>
Strings names_of(const Keys<Owner>& keys) {
  Strings names;
  for (const Key<Owner>& each : keys) names.push_back(each.name);
  return names;
}

// In the table's order, so a key may rely on those above it. Other keys are passed over.
template <typename Owner>
void read_keys(const Keys<Owner>& keys, const Node& map, Owner& owner, const Files& files) {
  for (const Key<Owner>& each : keys) {
    if (const Node* node = map.find(each.name)) each.form.read(*node, owner, files);
  }
}

// Each as "key: value".
template <typename Owner>
Strings write_keys(const Keys<Owner>& keys, const Owner& owner, const Owner& inherited, Spot spot) {
  Strings entries;
  for (const Key<Owner>& each : keys) {
    const std::string value = each.form.write(owner, inherited, spot);
    if (!value.empty()) entries.push_back(each.name + (value.starts_with('\n') ? ":" : ": ") + value);
  }
  return entries;
}

std::string property_schema(const std::string& name, const std::string& about, const std::string& schema);
std::string object_schema(const Strings& properties, const Strings& required = {});
std::string any_of_schema(const Strings& schemas);
std::string one_or_list_schema(const std::string& item);

template <typename Owner>
Strings properties_of(const Keys<Owner>& keys) {
  Strings properties;
  for (const Key<Owner>& each : keys)
    properties.push_back(property_schema(each.name, each.about, each.form.schema));
  return properties;
}

}  // namespace grader
