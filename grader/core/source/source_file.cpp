#include "source/source_file.hpp"

#include <re2/re2.h>

#include "model/place.hpp"
#include "source/notebook.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Western text has no three such bytes in a row, but for one repeated as in "¡¡¡". Nor has it one before a
// backslash that ends its line.
bool has_double_bytes(const std::string& bytes) {
  static const RE2 run(R"(([\x80-\xff](?:[\x80-\xff\\][\x80-\xff]|\\[ \t]*\r?\n)))", RE2::Latin1);
  std::string found;
  for (re2::StringPiece rest(bytes); RE2::FindAndConsume(&rest, run, &found);) {
    if (found[0] != found[1] && found[1] != found[2]) return true;
  }
  return false;
}

// For a suite that names no code page. The narrowest that fits is the likeliest.
std::string usual_code_page(const std::string& bytes) {
  if (!has_double_bytes(bytes)) return std::string(western_code_page);
  for (const char* page : {"GB2312", "Big5-HKSCS", "GB18030", "CP932"}) {
    if (decode(bytes, page).encoding.name == page) return page;
  }
  return std::string(western_code_page);
}

}  // namespace

const Strings& source_code_pages() {
  static const Strings pages = words_of(
      "Windows-1250 Windows-1251 Windows-1252 Windows-1253 Windows-1254 Windows-1255 Windows-1256 "
      "Windows-1257 "
      "Windows-1258 Windows-874 Big5-HKSCS GB18030 CP932 CP949");
  return pages;
}

SourceFile read_source(std::string bytes, const std::string& code_page) {
  if (auto notebook = read_notebook(bytes)) return std::move(*notebook);
  const std::string page =
      code_page.empty() && first_invalid_utf8(bytes) ? usual_code_page(bytes) : code_page;
  auto [text, encoding] = decode(bytes, page);
  // A file that went through two editors has lines of both kinds.
  if (encoding.is_code_page()) {
    Strings lines;
    for (const std::string_view line : split(bytes, '\n')) lines.push_back(decode(line, page).text);
    text = join(lines, "\n");
  }
  const bool had_crlf = contains(text, "\r\n");
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  if (text.ends_with('\x1a')) text.pop_back();
  return {std::move(bytes), std::move(text), std::move(encoding), had_crlf};
}

SourceFile with_text(SourceFile file, std::string text) {
  file.saved = encode(text, file.encoding).value_or(text);
  file.text = std::move(text);
  return file;
}

bool has_line(const Submission& submission, const Place& place) {
  const auto file = submission.files.find(place.file);
  return file != submission.files.end() && place.line > 0 &&
         place.line <= line_number(file->second.text, file->second.text.size());
}

SourceLine source_line(const Submission& submission, const Place& place) {
  const auto lines = split(submission.text_of(place.file), '\n');
  const auto index = static_cast<std::size_t>(place.line - 1);
  return {submission.shown(place.file), place.line,
          index < lines.size() ? shorten(trim(lines[index]), 160) : "", submission.cell_of(place)};
}

}  // namespace grader
