#include "report/prose.hpp"

#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool may_open(std::string_view text, std::size_t at) {
  return at == 0 || has(std::string_view(" \n([{=,"), text[at - 1]);
}

bool may_close(std::string_view text, std::size_t at) {
  return at + 1 == text.size() || has(std::string_view(" \n.,;:?)]}\""), text[at + 1]);
}

// Quotes within it are not escaped, so they are told by what stands beside them.
std::size_t end_of_quotation(std::string_view text, std::size_t start) {
  int depth = 1;
  std::size_t last = nowhere;
  for (std::size_t at = start; (at = text.find(text[start], at + 1)) != nowhere;) {
    if (may_close(text, at)) {
      last = at;
      if (--depth == 0) break;
    } else if (may_open(text, at)) {
      ++depth;
    }
  }
  return last;
}

// The code may be a backtick itself.
std::size_t end_of_code(std::string_view text, std::size_t start) { return text.find('`', start + 2); }

}  // namespace

Strings text_and_code(std::string_view sentence) {
  Strings pieces;
  std::size_t taken = 0;
  for (std::size_t at = 0; (at = sentence.find_first_of("`\"'", at)) != nowhere; ++at) {
    if (!may_open(sentence, at)) continue;
    const bool is_code = sentence[at] == '`';
    const std::size_t end = is_code ? end_of_code(sentence, at) : end_of_quotation(sentence, at);
    if (end == nowhere) continue;
    if (is_code) {
      pieces.emplace_back(sentence.substr(taken, at - taken));
      pieces.emplace_back(sentence.substr(at + 1, end - at - 1));
      taken = end + 1;
    }
    at = end;
  }
  pieces.emplace_back(sentence.substr(taken));
  return pieces;
}

std::string escaped_html(std::string_view text) {
  std::string html;
  html.reserve(text.size());
  for (const char c : text) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      case '\'': html += "&apos;"; break;
      default: html += c;
    }
  }
  return html;
}

std::string prose_html(std::string_view sentence) {
  std::string html;
  bool is_code = false;
  for (const std::string& piece : text_and_code(visible_lines(sentence))) {
    html += is_code ? "<code>" + escaped_html(piece) + "</code>" : escaped_html(piece);
    is_code = !is_code;
  }
  return html;
}

}  // namespace grader
