#pragma once

#include <optional>
#include <string>

#include "text/fields.hpp"

namespace grader {

// How a text was saved, which is all that is needed to write it back as it was.
struct Encoding {
  std::string name = "UTF-8";
  std::string byte_order_mark;

  [[nodiscard]] bool is_code_page() const { return !name.starts_with("UTF-"); }
  FIELDS(Encoding, name, byte_order_mark);
};

struct Decoded {
  std::string text;
  Encoding encoding;
};

inline constexpr std::string_view western_code_page = "Windows-1252";

// The one way from bytes to UTF-8. Unicode says what it is; anything else is in the caller's code page.
// Bytes that this code page lacks make it ISO-8859-1, in which none is lost.
Decoded decode(std::string_view bytes, std::string_view code_page = western_code_page);

// Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode(std::string_view text, const Encoding& encoding);

}  // namespace grader
