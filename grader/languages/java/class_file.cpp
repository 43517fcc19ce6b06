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
  dynamic_tag,
  call_site_tag
};
constexpr std::size_t count_offset = 8;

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
    case dynamic_tag:
    case call_site_tag: return 5;
    default: throw std::out_of_range("an unknown constant");
  }
}

ClassFile parse_class(std::string_view bytes) {
  ClassFile file;
  std::vector<std::size_t> starts(1, bytes.size());
  std::size_t at = count_offset + 2;
  for (; starts.size() < number_at(bytes, count_offset); at += size_of_constant(bytes, at)) {
    starts.push_back(at);
    if (bytes.at(at) == long_tag || bytes.at(at) == double_tag) starts.push_back(bytes.size());
  }
  file.end_of_constants = at;
  const auto start_of = [&](std::size_t offset) { return starts.at(number_at(bytes, offset)); };
  const auto text_from = [&](std::size_t start) {
    return std::string(bytes.substr(start + 3, number_at(bytes, start + 1)));
  };
  const auto text_at = [&](std::size_t offset) { return text_from(start_of(offset)); };
  // Both a class and a member's name and type begin with the index of a name.
  const auto name_at = [&](std::size_t offset) { return text_at(start_of(offset) + 1); };
  for (const std::size_t start : starts) {
    const char tag = start == bytes.size() ? '\0' : bytes[start];
    if (tag >= field_tag && tag <= interface_method_tag)
      file.members.push_back({name_at(start + 1), name_at(start + 3), text_at(start_of(start + 3) + 3),
                              start + 1, file.texts.size()});
    file.texts.push_back(tag == utf8_tag ? text_from(start) : tag == class_tag ? text_at(start + 1) : "");
  }
  file.name = name_at(at + 2);
  file.parents.push_back(name_at(at + 4));
  for (std::size_t i = 0; i < number_at(bytes, at + 6); ++i) file.parents.push_back(name_at(at + 8 + 2 * i));
  at += 8 + 2 * number_at(bytes, at + 6);
  for (const bool are_methods : {false, true}) {
    std::size_t members = number_at(bytes, at);
    for (at += 2; members > 0; --members) {
      if (are_methods) file.methods.push_back(text_at(at + 2) + text_at(at + 4));
      std::size_t attributes = number_at(bytes, at + 6);
      for (at += 8; attributes > 0; --attributes, at += 6 + number_at(bytes, at + 2, 4)) {
        if (are_methods && text_at(at) == "Code") file.codes.push_back(at);
      }
    }
  }
  return file;
}

}  // namespace

std::optional<ClassFile> read_class_file(std::string_view bytes) {
  // There must be room for AddedConstants.
  constexpr std::size_t most_constants = 65'000;
  try {
    if (!bytes.starts_with("\xCA\xFE\xBA\xBE") || number_at(bytes, count_offset) > most_constants)
      return std::nullopt;
    return parse_class(bytes);
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

std::size_t AddedConstants::add(char tag, const std::string& body) {
  if (!has(added_, tag + body)) added_.push_back(tag + body);
  return file_.texts.size() +
         static_cast<std::size_t>(std::ranges::find(added_, tag + body) - added_.begin());
}

std::size_t AddedConstants::text(std::string_view words) {
  return add(utf8_tag, bytes_of(words.size()).append(words));
}

std::size_t AddedConstants::type(std::string_view name) { return add(class_tag, bytes_of(text(name))); }

std::size_t AddedConstants::method(std::string_view owner, std::string_view name,
                                   std::string_view descriptor) {
  const std::size_t signature = add(name_and_type_tag, bytes_of(text(name)) + bytes_of(text(descriptor)));
  return add(method_tag, bytes_of(type(owner)) + bytes_of(signature));
}

std::string AddedConstants::put_in(std::string bytes) const {
  bytes.insert(file_.end_of_constants, join(added_, ""));
  return bytes.replace(count_offset, 2, bytes_of(file_.texts.size() + added_.size()));
}

std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t width) {
  return width == 0
             ? 0
             : number_at(bytes, at, width - 1) << 8U | static_cast<unsigned char>(bytes.at(at + width - 1));
}

std::string bytes_of(std::size_t number, std::size_t width) {
  return width == 0 ? "" : bytes_of(number >> 8U, width - 1) + static_cast<char>(number);
}

}  // namespace grader
