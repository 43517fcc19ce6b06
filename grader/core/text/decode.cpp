#include "text/decode.hpp"

#include <iconv.h>

#include <cstdint>
#include <utility>

#include "text/unicode.hpp"

namespace grader {
namespace {

std::optional<std::string> convert(std::string_view bytes, const std::string& from, const std::string& to) {
  iconv_t converter = ::iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string result(bytes.size() * 4 + 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = result.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = result.size();
  const bool whole = ::iconv(converter, &in, &in_left, &out, &out_left) != static_cast<std::size_t>(-1);
  // Some converters hold a letter back, in case an accent follows.
  ::iconv(converter, nullptr, nullptr, &out, &out_left);
  ::iconv_close(converter);
  if (!whole) return std::nullopt;
  result.resize(result.size() - out_left);
  return result;
}

// The signatures are those of the YAML standard: a byte-order mark, or the zeros of ASCII in UTF-16.
Encoding encoding_of(std::string_view bytes, std::string_view code_page) {
  using namespace std::string_view_literals;
  for (const auto& [mark, name] :
       {std::pair{"\xEF\xBB\xBF"sv, "UTF-8"}, std::pair{"\xFF\xFE\0\0"sv, "UTF-32LE"},
        std::pair{"\0\0\xFE\xFF"sv, "UTF-32BE"}, std::pair{"\xFF\xFE"sv, "UTF-16LE"},
        std::pair{"\xFE\xFF"sv, "UTF-16BE"}}) {
    if (bytes.starts_with(mark)) return {name, std::string(mark)};
  }
  if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
      (bytes[1] == 0) == (bytes[3] == 0))
    return {bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE", ""};
  return {first_invalid_utf8(bytes) ? std::string(code_page) : "UTF-8", ""};
}

}  // namespace

Decoded decode(std::string_view bytes, std::string_view code_page) {
  const Encoding encoding = encoding_of(bytes, code_page);
  const std::string_view body = bytes.substr(encoding.byte_order_mark.size());
  if (encoding.name == "UTF-8") return {std::string(body), encoding};
  if (auto text = convert(body, encoding.name, "UTF-8")) return {std::move(*text), encoding};
  return {convert(bytes, "ISO-8859-1", "UTF-8").value_or(valid_utf8(bytes)), {"ISO-8859-1", ""}};
}

std::optional<std::string> encode(std::string_view text, const Encoding& encoding) {
  const auto bytes = encoding.name == "UTF-8" ? std::string(text) : convert(text, "UTF-8", encoding.name);
  return bytes ? std::optional(encoding.byte_order_mark + *bytes) : std::nullopt;
}

}  // namespace grader
