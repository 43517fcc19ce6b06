#pragma once

#include <memory>

#include "text/strings.hpp"

namespace grader {

inline constexpr std::size_t largest_yaml_file = 64 * megabyte;

// A YAML value as it was written, with its place. Scalars are always text: 010 and no stay as they are.
struct Node {
  enum class Kind { empty, text, list, map };

  Kind kind = Kind::empty;
  std::string text;
  std::vector<Node> items;  // of a map too, where each has its key
  std::string key;
  std::shared_ptr<const std::string> file;
  int line = 1;
  int key_line = 1;
  // Byte offsets in the decoded text.
  std::size_t start = 0;
  std::size_t key_start = 0;
  bool flow = false;
  bool block_text = false;
  // Only `returns` tells 6 from "6".
  bool quoted = false;
  bool key_quoted = false;
  // Such as "!include", where the reader was told of it.
  std::string tag;

  [[noreturn]] void reject(std::string_view problem) const;
  [[nodiscard]] const Node* find(std::string_view name) const;
  [[nodiscard]] const Node& require(std::string_view name, std::string_view example) const;
  // Checks that this is a map with no other keys than these.
  void allow_keys(const Strings& known) const;

  [[nodiscard]] const std::string& as_text() const;
  [[nodiscard]] const std::string& as_choice(const Strings& choices) const;
  [[nodiscard]] bool as_bool() const;
  [[nodiscard]] long long as_integer(long long least, long long most) const;
  [[nodiscard]] double as_number(double least, double most) const;
  // A single value counts as a list of one.
  [[nodiscard]] std::vector<const Node*> as_list() const;
  [[nodiscard]] Strings as_strings() const;
  [[nodiscard]] const std::vector<Node>& as_map() const;
};

// The text of a YAML file as UTF-8 with plain newlines, however it was saved.
std::string normalise_yaml(std::string_view bytes, const std::string& file);
// Text with a tag that is not one of `tags` is refused, since it is most likely text that starts with "!".
Node parse_yaml(std::string_view bytes, const std::string& file, const Strings& tags = {});

}  // namespace grader
