#include "repair/fix.hpp"

namespace grader {

Fix fix_from(const Tweak& tweak, std::string_view source) {
  const std::size_t start = line_start(source, tweak.patches.front().offset);
  const std::size_t end = line_end(source, tweak.patches.back().offset + tweak.patches.back().size);
  const std::string changed = tweak.applied_to(std::string(source));
  return {{tweak.place.file, line_number(source, start)},
          std::string(source.substr(start, end - start)),
          changed.substr(start, end - start + changed.size() - source.size())};
}

}  // namespace grader
