#include "source/encoding.hpp"

#include "support/unicode.hpp"

namespace grader {
namespace {

// Two double-byte characters in a row are not found in Western text, where "é\n" would also be a valid pair.
bool is_double_byte(std::string_view text) {
  bool has_run = false;
  for (std::size_t i = 2; i < text.size() && !has_run; ++i) {
    has_run = !is_ascii(text[i - 2]) && !is_ascii(text[i]) && (!is_ascii(text[i - 1]) || text[i - 1] == '\\');
  }
  return has_run && (convert(text, "GB18030") || convert(text, "BIG5-HKSCS") || convert(text, "CP932"));
}

// In Big5, GBK and Shift JIS the second byte of a character may be a backslash. At the end of a comment it
// would swallow the next line, and in a string it would start an escape.
std::string defuse_trail_bytes(std::string_view text) {
  const bool double_byte = is_double_byte(text);
  std::string result;
  std::string_view closer;
  for (std::size_t i = 0; i < text.size();) {
    const std::string_view rest = text.substr(i);
    const bool in_string = closer == "\"" || closer == "'";
    std::size_t size = 1;
    std::string_view added;
    if (!is_ascii(rest[0]) && rest.size() > 1 && (rest[1] >= '@' || !is_ascii(rest[1])) &&
        (double_byte || !in_string)) {
      size = 2;
      if (rest[1] == '\\') added = in_string ? "\\" : ".";
    } else if (closer.empty() && (rest.starts_with("//") || rest.starts_with("/*"))) {
      size = 2;
      closer = rest[1] == '/' ? "\n" : "*/";
    } else if (closer.empty() && (rest[0] == '"' || rest[0] == '\'')) {
      closer = rest[0] == '"' ? "\"" : "'";
    } else if (in_string && rest[0] == '\\') {
      size = 2;
    } else if (!closer.empty() && (rest.starts_with(closer) || (in_string && rest[0] == '\n'))) {
      size = closer.size();
      closer = {};
    }
    result.append(rest.substr(0, size)).append(added);
    i += size;
  }
  return result;
}

}  // namespace

std::string normalise_source(std::string_view bytes, bool like_c, Strings& notes) {
  const DecodedText decoded = decode_text(bytes);
  if (decoded.encoding != "UTF-8") notes.emplace_back("UTF-16 text");
  if (decoded.encoding == "UTF-8" && !decoded.byte_order_mark.empty())
    notes.emplace_back("a byte-order mark");
  if (contains(decoded.text, "\r\n")) notes.emplace_back("CRLF line ends");
  std::string text = replace_all(replace_all(decoded.text, "\r\n", "\n"), "\r", "\n");
  if (text.ends_with('\x1a')) text.pop_back();
  if (!like_c || !first_invalid_utf8(text)) return text;
  std::string defused = defuse_trail_bytes(text);
  if (defused != text || is_double_byte(text)) notes.emplace_back("Big5 or GBK text");
  return defused;
}

}  // namespace grader
