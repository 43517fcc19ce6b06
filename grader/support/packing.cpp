#include "support/packing.hpp"

#include "support/digest.hpp"

namespace grader {
namespace {

void append_field(std::string& packed, std::string_view field) {
  packed.append(std::to_string(field.size())).append("\n").append(field);
}

}  // namespace

std::string pack(const Strings& fields) {
  std::string packed;
  for (const std::string& field : fields) append_field(packed, field);
  return packed;
}

Strings unpack(std::string_view packed) {
  Strings fields;
  while (!packed.empty()) {
    const std::size_t start = packed.find('\n') + 1;
    fields.emplace_back(
        packed.substr(start, parse_number<std::size_t>(packed.substr(0, start - 1)).value_or(SIZE_MAX)));
    packed.remove_prefix(start + fields.back().size());
  }
  return fields;
}

std::string seal(const std::string& key, const FileSet& files) {
  std::string body;
  for (const auto& [name, bytes] : files) {
    append_field(body, name);
    append_field(body, bytes);
  }
  return digest_of(key, body) + body;
}

std::optional<FileSet> unseal(const std::string& key, std::string_view sealed) {
  constexpr std::size_t checksum_size = 32;
  if (sealed.size() < checksum_size ||
      sealed.substr(0, checksum_size) != digest_of(key, sealed.substr(checksum_size)))
    return std::nullopt;
  Strings fields = unpack(sealed.substr(checksum_size));
  FileSet files;
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) files[fields[i]] = std::move(fields[i + 1]);
  return files;
}

}  // namespace grader
