#include "judge/look_alikes.hpp"

#include <array>

#include "text/strings.hpp"

namespace grader {
namespace {

using enum LookAlike::Kind;

struct Family {
  std::u32string_view codes;
  LookAlike::Kind kind;
  std::string_view plain;
};

constexpr std::array families{
    Family{U"\u2013", en_dash, "-"},
    Family{U"\u2014\u2015", em_dash, "-"},
    Family{U"\u2212", minus, "-"},
    Family{U"\u2010\u2011\u2012\u00ad", hyphen, "-"},
    Family{U"\u2018\u2019\u201a\u2032\u00b4\u02bc", curly_quote, "'"},
    Family{U"\u201c\u201d\u201e\u2033", curly_quote, "\""},
    Family{U"\u00a0\u202f", no_break_space, " "},
    Family{U"\u3000", wide_space, " "},
    Family{U"\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a", other_space, " "},
    Family{U"\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", invisible, ""},
    Family{U"\u2026", ellipsis, "..."},
    Family{U"\u3002", wide_stop, "."},
    Family{U"\u3001", wide_comma, ","},
    Family{U"\u00d7", LookAlike::Kind::times, "x"},
    Family{U"\u2217", asterisk, "*"},
    Family{U"\u266f", sharp, "#"},
    Family{U"\u037e", greek_question, ";"},
    Family{U"\ufb01", ligature, "fi"},
    Family{U"\ufb02", ligature, "fl"},
    Family{U"\ufb00", ligature, "ff"},
};

// Letters of other alphabets, each above the Latin letter that it looks like.
constexpr std::array alphabets{
    Family{U"аеорсухіАВЕКМНОРСТХІ", cyrillic, "aeopcyxiABEKMHOPCTXI"},
    Family{U"ονΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", greek, "ovABEZHIKMNOPTYX"},
};

}  // namespace

std::optional<LookAlike> look_alike_of(int code) {
  if (code < 0x80) return std::nullopt;
  constexpr int full_width_shift = 0xFEE0;
  if (code > ' ' + full_width_shift && code <= '~' + full_width_shift)
    return LookAlike{wide_mark, std::string(1, static_cast<char>(code - full_width_shift))};
  for (const auto& [codes, kind, plain] : families) {
    if (has(codes, static_cast<char32_t>(code))) return LookAlike{kind, std::string(plain)};
  }
  for (const auto& [codes, kind, plain] : alphabets) {
    const std::size_t at = codes.find(static_cast<char32_t>(code));
    if (at != std::u32string_view::npos) return LookAlike{kind, std::string(1, plain[at])};
  }
  return std::nullopt;
}

}  // namespace grader
