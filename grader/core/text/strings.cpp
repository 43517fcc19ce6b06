#include "text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace grader {

std::size_t number_length(std::string_view text) {
  const auto digits_from = [&](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size());
  };
  const auto signed_at = [&](std::size_t at) {
    return at + (at < text.size() && (text[at] == '-' || text[at] == '+') ? 1 : 0);
  };
  const std::size_t start = signed_at(0);
  std::size_t end = digits_from(start);
  if (end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1])) end = digits_from(end + 1);
  if (end == start) return 0;
  if (end < text.size() && (text[end] == 'e' || text[end] == 'E') &&
      digits_from(signed_at(end + 1)) > signed_at(end + 1))
    end = digits_from(signed_at(end + 1));
  return end;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string capitalised(std::string text) {
  if (!text.empty() && is_letter(text[0])) text[0] = static_cast<char>(text[0] & ~' ');
  return text;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

Strings lines_of(std::string_view text) {
  auto parts = split(text, '\n');
  if (parts.back().empty()) parts.pop_back();
  return {parts.begin(), parts.end()};
}

Strings words_of(std::string_view text) {
  Strings words;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_space(text[i])) continue;
    if (i == 0 || is_space(text[i - 1])) words.emplace_back();
    words.back() += text[i];
  }
  return words;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

int line_number(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string shape_of(std::string_view text) {
  std::string shape;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool sign = text[i] == '-' && i + 1 < text.size() && is_digit(text[i + 1]) &&
                      (i == 0 || !is_alphanumeric(text[i - 1]));
    if (sign) continue;
    if (!is_digit(text[i])) {
      shape += text[i];
    } else if (i == 0 || !is_digit(text[i - 1])) {
      shape += '#';
    }
  }
  return shape;
}

bool natural_less(std::string_view a, std::string_view b) {
  const auto digits = [](std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size());
  };
  while (!a.empty() && !b.empty()) {
    std::size_t length = 1;
    if (is_digit(a[0]) && is_digit(b[0])) {
      length = digits(a);
      if (length != digits(b)) return length < digits(b);
    }
    if (a.substr(0, length) != b.substr(0, length)) return a.substr(0, length) < b.substr(0, length);
    a.remove_prefix(length);
    b.remove_prefix(length);
  }
  return a.size() < b.size();
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr std::size_t longest_compared = 200;
  if (a.size() > longest_compared || b.size() > longest_compared) return std::max(a.size(), b.size());
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> previous = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> older = std::exchange(previous, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

std::string suggest(std::string_view typed, const Strings& choices) {
  const auto distance = [wanted = lower(typed)](const std::string& choice) {
    return edit_distance(wanted, lower(choice));
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (nearest != choices.end() && distance(*nearest) <= 1 + typed.size() / 4) {
    return fmt::format("did you mean \"{}\"?", *nearest);
  }
  constexpr std::size_t most_listed = 24;
  if (choices.size() <= most_listed) return "choose from " + join(choices, ", ");
  return "choose from " + join({choices.begin(), choices.begin() + most_listed}, ", ") + ", ...";
}

std::string plural(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string number_text(double value) { return fmt::format("{}", std::round(value * 100) / 100); }

std::string size_text(std::size_t bytes) {
  std::string_view unit = "bytes";
  for (const std::string_view larger : {"KB", "MB", "GB"}) {
    if (bytes == 0 || bytes % 1024 != 0) break;
    bytes /= 1024;
    unit = larger;
  }
  return fmt::format("{} {}", bytes, unit);
}

std::string duration_text(Milliseconds duration) {
  return number_text(static_cast<double>(duration) / 1000) + " s";
}

std::string shell_word(std::string_view text) {
  const auto plain = [](char c) {
    return is_alphanumeric(c) || contains("_-+./:=@,", std::string_view(&c, 1));
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

}  // namespace grader
