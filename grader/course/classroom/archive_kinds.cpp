#include "classroom/archive_kinds.hpp"

#include <algorithm>
#include <array>

#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

bool is_named_as_archive(std::string_view name) {
  return one_of(extension_of(name),
                {".zip", ".7z",   ".rar", ".tar",  ".tgz", ".gz",   ".bz2",  ".tbz", ".tbz2", ".xz",
                 ".txz", ".zipx", ".zst", ".tzst", ".lz",  ".lz4",  ".lzma", ".lzh", ".z",    ".cab",
                 ".arj", ".ace",  ".alz", ".egg",  ".sit", ".sitx", ".dmg",  ".iso"});
}

bool is_an_archive_in_disguise(std::string_view name, std::string_view start) {
  constexpr std::array<std::string_view, 8> signatures{"PK\x03\x04",  "PK\x07\x08",      "Rar!\x1A",
                                                       "7z\xBC\xAF",  "\x1F\x8B",        "BZh91AY",
                                                       "\xFD\x37zXZ", "\x28\xB5\x2F\xFD"};
  constexpr std::size_t place_in_a_tar = 257;
  const bool is_a_tar = start.size() > place_in_a_tar && start[place_in_a_tar - 1] == '\0' &&
                        start.substr(place_in_a_tar).starts_with("ustar");
  return (is_a_tar ||
          std::ranges::any_of(signatures, [&](std::string_view each) { return start.starts_with(each); })) &&
         !one_of(extension_of(name),
                 {".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers", ".key", ".xps"});
}

}  // namespace grader
