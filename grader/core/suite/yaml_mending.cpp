#include "suite/yaml_mending.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "text/strings.hpp"

namespace grader {
namespace {

// A tag, an anchor and comments may come first.
std::string_view without_properties(std::string_view source) {
  while (!source.empty() && (is_space(source.front()) || has(std::string_view("!&#"), source.front()))) {
    const std::size_t end =
        is_space(source.front()) ? 1 : source.find_first_of(source.front() == '#' ? "\n" : " \t\n");
    source.remove_prefix(std::min(end, source.size()));
  }
  return source;
}

// It is read again with a full stop at its end, so that it does not end in empty lines.
std::string mended_quotation(std::string_view source, std::string value) {
  const char quote = source.front();
  std::string safe(1, quote);
  bool is_at_risk = false;
  for (std::size_t at = 1; at < source.size(); ++at) {
    const std::string_view two = source.substr(at, 2);
    if (quote == '"' ? two.front() == '\\' : two == "''") {
      const std::string_view spelt_out = two == "\\_" ? "\\u00a0" : two == "\\N" ? "\\u0085" : two;
      is_at_risk = is_at_risk || spelt_out != two;
      safe += spelt_out;
      ++at;
    } else if (two.front() == quote) {
      break;
    } else {
      is_at_risk = is_at_risk || two.front() == '\n';
      safe += two.front();
    }
  }
  if (!is_at_risk) return value;
  value = YAML::Load(safe + '.' + quote).Scalar();
  value.pop_back();
  return value;
}

// The empty lines at the end of a block that keeps them are counted in the source.
std::string mended_folding(std::string_view source, std::string value) {
  const std::size_t first_letter = value.find_first_not_of(" \n");
  if (!contains(source.substr(0, source.find_first_of(" \n")), "+") || first_letter == std::string::npos)
    return value;
  const std::size_t first_in_source = source.find_first_not_of(" \n", source.find('\n'));
  const std::size_t indent = first_in_source - line_start(source, first_in_source) -
                             (first_letter - line_start(value, first_letter));
  std::size_t newlines = 0;
  for (std::size_t at = line_start(source, first_in_source); at < source.size();
       at = line_end(source, at) + 1) {
    const std::string_view line = source.substr(at, line_end(source, at) - at);
    if (line.find_first_not_of(' ') < indent) break;
    newlines = line.size() > indent ? 1 : newlines + 1;
  }
  return value.erase(value.find_last_not_of('\n') + 1).append(newlines, '\n');
}

}  // namespace

std::string mended_scalar(std::string_view source, std::string value) {
  const std::string_view properties = source.substr(0, source.size() - without_properties(source).size());
  // After a tag with nothing beside it comes the next key.
  if (value.empty() && contains(properties, "\n")) return value;
  source.remove_prefix(properties.size());
  if (source.starts_with('"') || source.starts_with('\'')) return mended_quotation(source, std::move(value));
  if (source.starts_with('>')) return mended_folding(source, std::move(value));
  return value;
}

}  // namespace grader
