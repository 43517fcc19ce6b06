#include "classroom/sheet.hpp"

#include <algorithm>
#include <map>

#include "text/error.hpp"

namespace grader {
namespace {

// The one that is most used outside quotes near the top.
char separator_of(std::string_view text) {
  if (text.starts_with("sep=") && text.size() > 4) return text[4];
  std::map<char, int> counts{{',', 0}, {';', 0}, {'\t', 0}};
  bool quoted = false;
  for (const char c : text) {
    quoted = quoted != (c == '"');
    if (!quoted && counts.contains(c)) ++counts[c];
    if (!quoted && (c == '\n' || c == '\r') && counts[','] + counts[';'] + counts['\t'] > 1) break;
  }
  return std::ranges::max_element(counts, {}, &std::pair<const char, int>::second)->first;
}

}  // namespace

Sheet::Sheet(std::string_view bytes, const std::string& file, char separator)
    : decoded_(decode(bytes)), separator_(separator != 0 ? separator : separator_of(decoded_.text)) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    fail("{}: this is an Excel workbook; save it as CSV, or use the file as the LMS gave it", file);
  const std::string_view text = decoded_.text;
  const std::string enders{separator_, '\r', '\n'};
  int line = 1;
  for (std::size_t at = 0; at < text.size(); ++line) {
    Row& row = rows_.emplace_back();
    row.line = line;
    for (bool more = true; more; ++at) {
      const std::size_t start = at;
      std::string cell;
      while (text.substr(at).starts_with('"')) {
        const std::size_t close = text.find('"', at + 1);
        if (close == std::string_view::npos)
          fail("{}:{}: a quote opens here and is never closed; close it, or download the sheet again", file,
               line);
        cell.append(at > start ? "\"" : "").append(text.substr(at + 1, close - at - 1));
        at = close + 1;
      }
      line += static_cast<int>(std::ranges::count(cell, '\n'));
      const std::size_t end = std::min(text.find_first_of(enders, at), text.size());
      row.cells.push_back(cell.append(text.substr(at, end - at)));
      row.spans.emplace_back(start, end);
      at = end + (text.substr(end).starts_with("\r\n") ? 1 : 0);
      more = end < text.size() && text[end] == separator_;
    }
  }
}

std::string Sheet::with_rows(const std::vector<Strings>& added) const {
  const std::string line_end = contains(decoded_.text, "\r") ? "\r\n" : "\n";
  const bool is_ended = decoded_.text.ends_with('\n') || decoded_.text.ends_with('\r');
  std::string text = decoded_.text + (is_ended ? "" : line_end);
  for (Strings cells : added) {
    for (std::string& cell : cells) {
      if (cell.find_first_of("\",;\t\r\n") != std::string::npos)
        cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
    }
    text += join(cells, std::string(1, separator_)) + line_end;
  }
  return encode(text, decoded_.encoding).value_or("\uFEFF" + text);
}

std::string Sheet::extract(const std::vector<std::size_t>& rows, const std::vector<std::size_t>& columns,
                           const Changes& changes) const {
  const std::string_view text = decoded_.text;
  const auto saved = [&](const Row& row, std::size_t column) {
    // A spreadsheet leaves out the empty cells at the end of a row.
    const auto [start, end] =
        column < row.spans.size() ? row.spans[column] : std::pair<std::size_t, std::size_t>();
    return std::string(text.substr(start, end - start));
  };
  const std::string_view after_first = text.substr(rows_[rows.front()].spans.back().second);
  const std::string_view line_end = after_first.starts_with("\r\n") ? "\r\n" : "\n";
  std::string result;
  for (const std::size_t index : rows) {
    const Row& row = rows_[index];
    const bool quotes_all =
        saved(row, 0).starts_with('"') && saved(row, 1).starts_with('"') && saved(row, 2).starts_with('"');
    Strings cells;
    for (const std::size_t column : columns) {
      std::string& cell = cells.emplace_back(saved(row, column));
      const auto change = changes.find({index, column});
      if (change == changes.end()) continue;
      const bool quoted =
          quotes_all || cell.starts_with('"') ||
          change->second.find_first_of(std::string{separator_, '"', '\r', '\n'}) != std::string::npos;
      cell = quoted ? '"' + replace_all(change->second, "\"", "\"\"") + '"' : change->second;
    }
    result.append(join(cells, std::string(1, separator_))).append(line_end);
  }
  const auto bytes = encode(result, decoded_.encoding);
  if (!bytes) fail("the marks cannot be written in {}; save the sheet as UTF-8", decoded_.encoding.name);
  return *bytes;
}

}  // namespace grader
