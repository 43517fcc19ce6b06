#include "text/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdlib>

#include "text/strings.hpp"

namespace grader {
namespace {

const utf8proc_uint8_t* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_invisible(int code) {
  if (code < 0x80) return code < ' ' || code == 0x7F;
  switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
    case UTF8PROC_CATEGORY_ZS: return true;
    default: return false;
  }
}

std::string escape(int code, char first_byte) {
  if (code == '\n') return "\\n";
  if (code == '\r') return "\\r";
  if (code == '\t') return "\\t";
  if (code < 0x80) return fmt::format("\\x{:02x}", static_cast<unsigned char>(first_byte));
  return fmt::format("<U+{:04X}>", code);
}

template <typename Predicate>
std::string escape_where(std::string_view bytes, Predicate wanted) {
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size();) {
    const auto [code, size] = character_at(bytes, at);
    if (code < 0 || wanted(code)) {
      text += escape(code, bytes[at]);
    } else {
      text.append(bytes, at, size);
    }
    at += size;
  }
  return text;
}

std::string normalised(std::string_view utf8, utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*)) {
  std::string text(utf8);
  if (utf8proc_uint8_t* normal = form(unsigned_bytes(text))) {
    text = reinterpret_cast<const char*>(normal);
    std::free(normal);
  }
  return text;
}

}  // namespace

Character character_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return {-1, 0};
  if (is_ascii(text[offset])) return {text[offset], 1};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(unsigned_bytes(text) + offset,
                                     static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
  if (size <= 0) return {-static_cast<unsigned char>(text[offset]), 1};
  return {code, static_cast<std::size_t>(size)};
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  for (std::size_t back = 1; back <= 3 && back <= offset; ++back) {
    if (character_at(text, offset - back).size > back) return offset - back;
  }
  return offset;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); at += character_at(text, at).size) ++count;
  return count;
}

std::optional<std::size_t> first_invalid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    if (code < 0) return at;
    at += size;
  }
  return std::nullopt;
}

int fold_case(int code) {
  if (code < 0x80) return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
  return utf8proc_tolower(utf8proc_toupper(code));
}

bool is_any_letter(int code) {
  if (code < 0x80) return code < 0 || is_letter(static_cast<char>(code));
  return has(std::string_view("LM"), utf8proc_category_string(code)[0]);
}

std::string composed(std::string_view utf8) { return normalised(utf8, utf8proc_NFC); }

std::string without_variants(std::string_view utf8) { return normalised(utf8, utf8proc_NFKC); }

std::string folded(std::string_view utf8) { return normalised(utf8, utf8proc_NFKC_Casefold); }

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    width += code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
    at += size;
  }
  return width;
}

std::string valid_utf8(std::string_view bytes) {
  return escape_where(bytes, [](int) { return false; });
}

std::string visible(std::string_view bytes) { return escape_where(bytes, is_invisible); }

std::string visible_name(std::string_view bytes) {
  return escape_where(bytes, [](int code) {
    const bool is_joiner = code == 0x200C || code == 0x200D;
    return is_invisible(code) && !is_joiner && utf8proc_category(code) != UTF8PROC_CATEGORY_ZS;
  });
}

std::string visible_lines(std::string_view bytes) {
  return escape_where(bytes, [](int code) { return code != '\n' && code != '\t' && is_invisible(code); });
}

std::string shorten(std::string_view bytes, std::size_t most_bytes) {
  if (bytes.size() <= most_bytes) return std::string(bytes);
  return std::string(bytes.substr(0, character_start(bytes, most_bytes))) + "...";
}

std::string in_quotes(std::string_view bytes, std::size_t most_bytes) {
  return '"' + visible(shorten(bytes, most_bytes)) + '"';
}

}  // namespace grader
