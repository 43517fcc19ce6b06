#include "suite/scalars.hpp"

#include <fmt/ranges.h>
#include <nettle/base64.h>

#include <algorithm>
#include <cstdint>

#include "suite/notation.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string binary_scalar(std::string_view bytes) {
  std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
  ::base64_encode_raw(text.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  return "!!binary \"" + text + "\"";
}

bool is_plain(std::string_view text) {
  const auto safe = [](char c) { return is_alphanumeric(c) || has(std::string_view("-_./+= "), c); };
  return !text.empty() && text == trim(text) && std::ranges::all_of(text, safe) && text != "-" &&
         !text.starts_with("- ") && lower(text) != "null";
}

// A block that ended in blank lines would swallow any that an editor adds after it.
bool fits_a_block(std::string_view text) {
  if (!contains(text, "\n") || visible_lines(text) != text || text.ends_with("\n\n") || trim(text).empty())
    return false;
  return std::ranges::none_of(split(text, '\n'),
                              [](std::string_view line) { return !line.empty() && trim(line).empty(); });
}

}  // namespace

std::string quoted_scalar(std::string_view text) {
  std::string result = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    const std::string_view character = text.substr(at, size);
    at += size;
    if (code == '"' || code == '\\' || code == '\n' || code == '\t' || code == '\r') {
      result += code == '"' || code == '\\' ? "\\" + std::string(character) : visible(character);
    } else if ((code < ' ' || code > '~') && visible(character) != character) {
      result += code > 0xFFFF ? fmt::format("\\U{:08x}", code) : fmt::format("\\u{:04x}", code);
    } else {
      result += character;
    }
  }
  return result + "\"";
}

std::string yaml_scalar(std::string_view text, Spot spot) {
  if (first_invalid_utf8(text)) return binary_scalar(text);
  if (is_plain(text)) return std::string(text);
  if (spot.layout == Layout::flow || !fits_a_block(text)) return quoted_scalar(text);
  const bool starts_indented = is_space(text[text.find_first_not_of('\n')]);
  std::string block = fmt::format("|{}{}", starts_indented ? "2" : "", text.ends_with('\n') ? "" : "-");
  for (const std::string& line : lines_of(text))
    block += "\n" + (line.empty() ? "" : std::string(spot.indent + 2, ' ') + line);
  return block;
}

std::string transcript_scalar(const Expectation& dialogue, Spot spot) {
  std::string text = write_notation(dialogue);
  // Escapes in these places keep the rest of the dialogue in a block that people can read.
  if (text.ends_with("\n\n")) text.replace(text.size() - 1, 1, "{{'\\n'}}");
  Strings lines;
  for (const std::string_view line : split(text, '\n'))
    lines.push_back(std::string(line) + (!line.empty() && trim(line).empty() ? "{{''}}" : ""));
  return yaml_scalar(join(lines, "\n"), spot);
}

std::string yaml_list(const Strings& items) {
  Strings written;
  for (const std::string& item : items) written.push_back(yaml_scalar(item));
  return "[" + join(written, ", ") + "]";
}

}  // namespace grader
