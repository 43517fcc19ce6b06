#include "rules/author_details.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Stands where an ID or an address was taken out.
constexpr std::string_view taken = "\x01";

const RE2& email() {
  static const RE2 pattern(
      R"((?i)[\w.%+-]+(?: ?@ ?| ?[\[(]at[\])] ?)[\w-]+(?:\.[\w-]+)+|[\w.]+ at [\w.-]+(?: dot [\w.-]+)+)",
      RE2::Latin1);
  return pattern;
}

bool take_id(std::string& text) {
  static const RE2 placeholder(R"((?i)\b\w*xxx\w*|\bto 10{4,}\b|\bn/a\b)");
  static const RE2 other_number(R"((?i)\b(?:phone|tel|mobile|course code)\b[a-z .:]*[\d +()-]+)");
  static const RE2 labelled(
      R"((?i)\b(?:s|net)?id\b[ \t.:=#-]*[a-z/]*\d[\w/-]*|\b(?:number|no)\b[ \t.:=#-]*[a-z/-]*\d[a-z/-]*\d[\w/-]+|)"
      R"(\b(?:roll|reg|student) (?:number|no)\b[ \t.:=#-]*\d+|\b(?:s|net)?id *: *[a-z]{3,}[ \t]*(?m:$))");
  static const RE2 date(
      R"((?i)\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|(?:19|20)\d\d ?[-/] ?(?:20)?\d\d|)"
      R"((?:date|due|on)[ \t:]*\d{6,8})\b)");
  static const RE2 bare(R"((?i)-?\b[a-z]{0,3}\d(?:[ -]?\d){4,}\w*)");
  RE2::GlobalReplace(&text, placeholder, "");
  RE2::GlobalReplace(&text, other_number, "");
  const bool has_labelled = RE2::GlobalReplace(&text, labelled, taken.data()) > 0;
  RE2::GlobalReplace(&text, date, "");
  return RE2::GlobalReplace(&text, bare, taken.data()) > 0 || has_labelled;
}

bool is_among(const std::string& word, std::string_view list) {
  return contains(" " + std::string(list) + " ", " " + lower(word) + " ");
}

constexpr std::string_view name_labels =
    "name author by student programmer nombre nom nome naam tên имя Имя ФИО الاسم 姓名 名字 作者 學生 学生 "
    "氏名 名前 이름 성명";
// What follows one of these as a label is not the student's name.
constexpr std::string_view other_labels =
    "id file program project course class title description purpose topic subject instructor teacher "
    "lecturer "
    "professor tutor ta school college university department 課程 课程 題目 题目";
// Capitalised words next to one of these are a title or an institution.
constexpr std::string_view title_words =
    "game program project system simulator calculator university college school institute department faculty";
constexpr std::string_view placeholders =
    "student id sid no number e-mail mail email address name full your here todo";
constexpr std::string_view common_words =
    "author by written created made assignment homework lab exercise task course class section group date "
    "due file cpp "
    "c h py java description purpose version the this that a an of to for and is in on with i am my using "
    "entry point "
    "defines main solution answer copyright all rights reserved introduction computing programming computer "
    "science "
    "engineering visual studio term semester year spring summer fall autumn winter monday tuesday wednesday "
    "thursday friday saturday sunday";

bool is_placeholder(const std::string& word) {
  return is_among(word, placeholders) || std::ranges::any_of(word, is_digit);
}

bool is_common(const std::string& word) {
  return is_placeholder(word) || is_among(word, common_words) || is_among(word, title_words);
}

bool is_capitalised(const std::string& word) { return word[0] >= 'A' && word[0] <= 'Z'; }

// A comma, a dash or a full stop is a word of its own, since no name runs across one.
Strings words_in(std::string part) {
  std::ranges::replace_if(
      part, [](char c) { return is_ascii(c) && !is_alphanumeric(c) && !has(std::string_view("-',."), c); },
      ' ');
  Strings words = words_of(replace_all(replace_all(replace_all(part, " - ", ","), ",", " , "), ".", " . "));
  std::erase_if(words,
                [](const std::string& word) { return word.find_first_not_of("-'") == std::string::npos; });
  return words;
}

Strings without_stops(Strings words) {
  std::erase_if(words, [](const std::string& word) { return word == "," || word == "."; });
  return words;
}

// "Written by Ada", "@author Ada", "I am Ada".
bool introduces_a_name(const Strings& words) {
  constexpr std::size_t short_phrase = 5;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (!is_among(words[i], "name author by am i'm") || (i > 0 && is_among(words[i - 1], other_labels)))
      continue;
    const std::string& next = words[lower(words[i + 1]) == "is" && i + 2 < words.size() ? i + 2 : i + 1];
    const bool is_initial = next.size() == 1 && is_capitalised(next) && i + 2 < words.size();
    if (is_initial || (!is_common(next) && (is_capitalised(next) || words.size() <= short_phrase)))
      return true;
  }
  return false;
}

// Two or more capitalised words in a row, as in "Ada Example, Assignment 2".
bool has_proper_name(const Strings& words) {
  for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
    for (end = start; end < words.size() && is_capitalised(words[end]) && !is_common(words[end]);) ++end;
    const bool follows_title = start > 0 && is_among(words[start - 1], "the a of to using called");
    if (end - start >= 2 && !follows_title && (end == words.size() || !is_among(words[end], title_words)))
      return true;
  }
  return false;
}

// A few words that stand alone, or beside the ID or the address.
bool is_bare_name(Strings words, bool beside) {
  if (beside) std::erase_if(words, is_common);
  // Among capitalised words, "An" and "To" are names, and "A" is an initial.
  const bool capitalised = std::ranges::all_of(words, is_capitalised);
  const bool plain = std::ranges::none_of(words, [&](const std::string& word) {
    return is_placeholder(word) || (is_common(word) && !(capitalised && word.size() <= 2));
  });
  constexpr std::size_t most_words = 5;
  constexpr std::size_t longest_unspaced = 4;  // Chinese and Korean names have no spaces
  if (!plain || words.empty() || words.size() > most_words) return false;
  return words.size() >= 2 || beside ||
         (std::ranges::none_of(words[0], is_ascii) && count_characters(words[0]) <= longest_unspaced);
}

enum class Label { none, name, other };

// Only the last two words before a colon are its label.
Label label_in(const Strings& words) {
  const auto ends_with_one_of = [&](std::string_view list) {
    return std::any_of(words.end() - std::min<std::ptrdiff_t>(2, std::ssize(words)), words.end(),
                       [&](const std::string& word) { return is_among(word, list); });
  };
  return ends_with_one_of(other_labels)  ? Label::other
         : ends_with_one_of(name_labels) ? Label::name
                                         : Label::none;
}

bool has_name(std::string text) {
  static const RE2 used_label(R"((?:\w+|\p{Han}{2}) *: *\x01)");
  RE2::GlobalReplace(&text, used_label, taken.data());
  bool left_blank = false;
  bool unlabelled = false;
  Label label = Label::none;
  for (std::string line : lines_of(text)) {
    const bool beside = contains(line, taken);
    std::ranges::replace_if(
        line, [](char c) { return c == taken[0] || has(std::string_view(";|()"), c); }, '\n');
    const Strings parts = lines_of(replace_all(line, ":", ":\n"));
    bool starts_line = true;
    for (const std::string& part : parts) {
      Strings words = without_stops(words_in(part));
      if (words.empty()) continue;
      const bool is_label = part.ends_with(':');
      const Label given = std::exchange(label, is_label ? label_in(words) : Label::none);
      if (is_label) words.pop_back();
      // A value may stand on the line below its label, unless that line is about something else.
      const bool below = std::exchange(starts_line, false);
      const bool is_one_word = words.size() == 1 && !is_common(words[0]) && !contains(words[0], "-");
      const bool fills_it = below ? !is_label && (is_bare_name(words, beside) || is_one_word)
                                  : !std::ranges::all_of(words, is_placeholder);
      if (given == Label::name && fills_it) return true;
      left_blank = left_blank || given == Label::name;
      if (given == Label::other && !below) continue;
      if (introduces_a_name(words)) return true;
      unlabelled = unlabelled || (label == Label::none && has_proper_name(words_in(part))) ||
                   (!is_label && is_bare_name(words, beside));
    }
  }
  return unlabelled && !left_blank && label != Label::name;
}

}  // namespace

bool has_email_address(std::string_view text) { return RE2::PartialMatch(std::string(text), email()); }

Strings missing_from_header(std::string_view comments, const Strings& task_words) {
  std::string text = without_variants(comments);
  // In "Ada_1155000001_ada@example.com" the address is only the last part.
  static const RE2 joined_id(R"([_-](\d{7,})[_-])");
  RE2::GlobalReplace(&text, joined_id, R"( \1 )");
  const bool has_email = RE2::GlobalReplace(&text, email(), taken.data()) > 0;
  std::ranges::replace(text, '_', ' ');
  const bool has_id = take_id(text);
  for (const std::string& word : task_words)
    RE2::GlobalReplace(&text, regex_for("\\b" + RE2::QuoteMeta(word) + "\\b", {.ignore_case = true}), "Task");
  Strings missing;
  if (!has_name(text)) missing.emplace_back("name");
  if (!has_id) missing.emplace_back("student ID");
  if (!has_email) missing.emplace_back("e-mail address");
  return missing;
}

}  // namespace grader
