#include "languages/java/class_file.hpp"

#include <stdexcept>

namespace grader {
namespace {

// From chapter 4 of the virtual machine's specification.
enum ConstantTag : char {
  utf8_tag = 1,
  integer_tag = 3,
  float_tag,
  long_tag,
  double_tag,
  class_tag,
  string_tag,
  field_tag,
  method_tag,
  interface_method_tag,
  name_and_type_tag,
  handle_tag = 15,
  method_type_tag,
  call_site_tag = 18
};
constexpr std::size_t count_offset = 8;

std::size_t number_at(std::string_view bytes, std::size_t at) {
  return static_cast<std::size_t>(static_cast<unsigned char>(bytes.at(at))) << 8U |
         static_cast<unsigned char>(bytes.at(at + 1));
}

std::string two_bytes(std::size_t number) {
  return {static_cast<char>(number >> 8U), static_cast<char>(number)};
}

std::size_t size_of_constant(std::string_view bytes, std::size_t at) {
  switch (bytes.at(at)) {
    case utf8_tag: return 3 + number_at(bytes, at + 1);
    case long_tag:
    case double_tag: return 9;
    case class_tag:
    case string_tag:
    case method_type_tag: return 3;
    case handle_tag: return 4;
    case integer_tag:
    case float_tag:
    case field_tag:
    case method_tag:
    case interface_method_tag:
    case name_and_type_tag:
    case call_site_tag: return 5;
    default: throw std::out_of_range("an unknown constant");
  }
}

ClassFile parse_class(std::string_view bytes) {
  ClassFile file{.constants = number_at(bytes, count_offset)};
  std::vector<std::size_t> starts(1, bytes.size());
  std::size_t at = count_offset + 2;
  for (; starts.size() < file.constants; at += size_of_constant(bytes, at)) {
    starts.push_back(at);
    if (bytes.at(at) == long_tag || bytes.at(at) == double_tag) starts.push_back(bytes.size());
  }
  file.end_of_constants = at;
  const auto text_from = [&](std::size_t start) {
    return std::string(bytes.substr(start + 3, number_at(bytes, start + 1)));
  };
  // Both a class and a member's name and type begin with the index of a name.
  const auto name_at = [&](std::size_t offset) {
    return text_from(starts.at(number_at(bytes, starts.at(number_at(bytes, offset)) + 1)));
  };
  for (const std::size_t start : starts) {
    if (start == bytes.size()) continue;
    if (bytes[start] == utf8_tag) file.texts.push_back(text_from(start));
    if (bytes[start] >= field_tag && bytes[start] <= interface_method_tag)
      file.members.push_back({name_at(start + 1), name_at(start + 3), start + 1});
  }
  file.name = name_at(at + 2);
  file.parents.push_back(name_at(at + 4));
  for (std::size_t i = 0; i < number_at(bytes, at + 6); ++i) file.parents.push_back(name_at(at + 8 + 2 * i));
  at += 8 + 2 * number_at(bytes, at + 6);
  for (const bool are_methods : {false, true}) {
    std::size_t members = number_at(bytes, at);
    for (at += 2; members > 0; --members) {
      const auto text_at = [&](std::size_t offset) { return text_from(starts.at(number_at(bytes, offset))); };
      if (are_methods) file.methods.push_back(text_at(at + 2) + text_at(at + 4));
      std::size_t attributes = number_at(bytes, at + 6);
      for (at += 8; attributes > 0; --attributes)
        at += 6 + (number_at(bytes, at + 2) << 16U | number_at(bytes, at + 4));
    }
  }
  return file;
}

}  // namespace

std::optional<ClassFile> read_class_file(std::string_view bytes) {
  // There must be room for with_owner() to add two.
  constexpr std::size_t most_constants = 65'000;
  try {
    if (!bytes.starts_with("\xCA\xFE\xBA\xBE") || number_at(bytes, count_offset) > most_constants)
      return std::nullopt;
    return parse_class(bytes);
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

std::string with_owner(std::string bytes, const ClassFile& file, const ClassFile::Member& member,
                       std::string_view owner) {
  const std::string added = std::string(1, utf8_tag) + two_bytes(owner.size()) + std::string(owner) +
                            std::string(1, class_tag) + two_bytes(file.constants);
  bytes.insert(file.end_of_constants, added);
  bytes.replace(member.offset, 2, two_bytes(file.constants + 1));
  return bytes.replace(count_offset, 2, two_bytes(file.constants + 2));
}

}  // namespace grader
