#include "judge/look_alikes.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

struct Family {
  std::u32string_view codes;
  std::string_view name;
  std::string_view plain;
};

constexpr std::array families{
    Family{U"\u2013", "an en dash", "-"},
    Family{U"\u2014\u2015", "an em dash", "-"},
    Family{U"\u2212", "a minus sign", "-"},
    Family{U"\u2010\u2011\u2012\u00ad", "a typographic hyphen", "-"},
    Family{U"\u2018\u2019\u201a\u2032\u00b4\u02bc", "a curly quote", "'"},
    Family{U"\u201c\u201d\u201e\u2033", "a curly quote", "\""},
    Family{U"\u00a0\u202f", "a no-break space", " "},
    Family{U"\u3000", "a full-width space", " "},
    Family{U"\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a", "a typographic space", " "},
    Family{U"\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "an invisible character", ""},
    Family{U"\u2026", "an ellipsis", "..."},
    Family{U"\u3002", "a full-width full stop", "."},
    Family{U"\u3001", "a full-width comma", ","},
    Family{U"\u00d7", "a multiplication sign", "x"},
    Family{U"\u2217", "an asterisk operator", "*"},
    Family{U"\u266f", "a sharp sign", "#"},
    Family{U"\u037e", "a Greek question mark", ";"},
    Family{U"\ufb01", "a ligature", "fi"},
    Family{U"\ufb02", "a ligature", "fl"},
    Family{U"\ufb00", "a ligature", "ff"},
};

// Letters of other alphabets, each above the Latin letter that it looks like.
constexpr std::array alphabets{
    Family{U"аеорсухіАВЕКМНОРСТХІ", "a Cyrillic letter", "aeopcyxiABEKMHOPCTXI"},
    Family{U"ονΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "a Greek letter", "ovABEZHIKMNOPTYX"},
};

std::optional<LookAlike> look_alike_of(int code) {
  if (code < 0x80) return std::nullopt;
  constexpr int full_width_shift = 0xFEE0;
  if (code > ' ' + full_width_shift && code <= '~' + full_width_shift) {
    return LookAlike{"a full-width mark", std::string(1, static_cast<char>(code - full_width_shift))};
  }
  for (const auto& [codes, name, plain] : families) {
    if (codes.find(static_cast<char32_t>(code)) != std::u32string_view::npos)
      return LookAlike{std::string(name), std::string(plain)};
  }
  for (const auto& [codes, name, plain] : alphabets) {
    const std::size_t at = codes.find(static_cast<char32_t>(code));
    if (at != std::u32string_view::npos) return LookAlike{std::string(name), std::string(1, plain[at])};
  }
  return std::nullopt;
}

}  // namespace

std::vector<LookAlike> look_alikes_at(std::string_view text) {
  std::vector<LookAlike> found;
  const auto consider = [&](const std::optional<std::string>& utf8, std::size_t size) {
    if (!utf8 || count_characters(*utf8) != 1) return;
    if (const auto fancy = look_alike_of(character_at(*utf8, 0).code))
      found.push_back({fancy->name, fancy->plain, size});
  };
  if (text.empty() || is_ascii(text[0])) return found;
  const Character first = character_at(text, 0);
  if (first.code >= 0) {
    consider(std::string(text.substr(0, first.size)), first.size);
    return found;
  }
  for (const char* encoding : {"BIG5", "GBK", "CP932"}) consider(convert(text.substr(0, 2), encoding), 2);
  consider(convert(text.substr(0, 1), "CP1252"), 1);
  return found;
}

std::string name_of_mark(std::string_view mark) {
  static const std::map<std::string_view, std::string_view> names{
      {"-", "a hyphen"},        {".", "a full stop"},   {",", "a comma"},
      {":", "a colon"},         {";", "a semicolon"},   {"!", "an exclamation mark"},
      {"?", "a question mark"}, {"'", "an apostrophe"}, {"\"", "a straight quote"},
      {"0", "the digit zero"},  {"O", "the letter O"},  {"1", "the digit one"},
      {"l", "a small L"},       {"I", "a capital i"}};
  if (mark == " ") return "an ordinary space";
  const auto found = names.find(mark);
  return found == names.end() ? in_quotes(mark) : fmt::format("{} ({})", found->second, mark);
}

}  // namespace grader
