#include "classroom/adjustments.hpp"

#include <fmt/format.h>

#include <cmath>

#include "classroom/adjustment_sheet.hpp"
#include "classroom/git/regrade.hpp"
#include "mark/items.hpp"
#include "mark/ledger.hpp"
#include "os/local_time.hpp"
#include "text/error.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Names as they are, and as a person or a spreadsheet may have changed them.
class Spellings {
 public:
  void add(const std::string& name) {
    all_.push_back(name);
    by_key_[key_of(name)].push_back(name);
  }

  // Nothing unless it can mean only one.
  [[nodiscard]] std::optional<std::string> meant_by(const std::string& written) const {
    const auto found = by_key_.find(key_of(written));
    if (found == by_key_.end()) return std::nullopt;
    if (has(found->second, written)) return written;
    return found->second.size() == 1 ? std::optional(found->second.front()) : std::nullopt;
  }

  [[nodiscard]] const Strings& all() const { return all_; }

 private:
  static std::string key_of(const std::string& name) {
    const std::string text = composed(valid_utf8(name));
    const std::size_t zeros = std::ranges::all_of(text, is_digit) ? text.find_first_not_of('0') : 0;
    std::string key;
    for (std::size_t at = std::min(zeros, text.size()); at < text.size(); at += character_at(text, at).size)
      key += fmt::format("{} ", fold_case(character_at(text, at).code));
    return key;
  }

  Strings all_;
  std::map<std::string, Strings> by_key_;
};

std::optional<double> number_in(const std::string& value) {
  const std::string plain = replace_all(replace_all(value, ",", "."), "−", "-");
  return parse_number<double>(plain.substr(plain.starts_with('+') ? 1 : 0));
}

// That one student can have a reusable item.
constexpr double most_times = 99;

class Checker {
 public:
  Checker(const Suite& suite, const Roll& roll) {
    const double most = suite.max_score();
    students_.add(std::string(everyone));
    for (const Handin& handin : roll.handins) {
      students_.add(handin.student);
      if (roll.lms == "git") commits_[handin.student] = commits_of(handin);
      attempts_[handin.student] = handin.attempts;
      attempts_[std::string(everyone)] = std::max(attempts_[std::string(everyone)], handin.attempts);
    }
    for (const char* item : {"score", "extra", "due", "attempt", "handed-in", "comment", "marker"})
      most_[item] = most;
    for (const ManualItem& item : suite.rubric.manual) most_["manual:" + item.name] = item.points;
    for (const Rule& rule : suite.rules) most_["rule:" + rule.name] = most;
    for (const Case& each : suite.cases) {
      most_["case:" + each.name] = each.worth();
      if (!each.group.empty()) most_["group:" + each.group] += each.worth();
    }
    for (const auto& [item, points] : most_) items_.add(item);
  }

  // A reusable item goes by the spelling of its first definition.
  void learn(Adjustment row) {
    if (!contains(lower(row.item), "define")) return;
    respell(row);
    if (!row.item.starts_with(defining) || most_.contains(row.item)) return;
    const std::string applied = std::string(applying) + row.item.substr(defining.size());
    most_[row.item] = most_.at("score");
    most_[applied] = most_times;
    items_.add(row.item);
    items_.add(applied);
  }

  void respell(Adjustment& row) const {
    row.student = students_.meant_by(row.student).value_or(row.student);
    if (const std::size_t colon = row.item.find(':'); colon != std::string::npos)
      row.item =
          fmt::format("{}:{}", lower(trim(row.item.substr(0, colon))), trim(row.item.substr(colon + 1)));
    row.item =
        row.item.starts_with("mistake:") ? lower(row.item) : items_.meant_by(row.item).value_or(row.item);
    if (const auto place = line_of_item(row.item))
      row.item = fmt::format("{}{}:{}", on_a_line, place->file, place->line);
    // A comment in the wrong column is still meant.
    if (is_only_words(row.item) && row.comment.empty() && lower(row.value) != "none")
      std::swap(row.value, row.comment);
    if (row.item.starts_with(applying) && one_of(lower(row.value), {"", "x", "yes"})) row.value = "1";
    row.withdraws = lower(row.value) == "none" || (is_only_words(row.item) && row.comment.empty());
    row.number = number_in(row.value).value_or(0);
  }

  void check(Adjustment& row, const std::string& place) const {
    if (row.student.empty()) fail("{} the student is missing; name one, or write * for everyone", place);
    if (!attempts_.contains(row.student))
      fail("{} there is no student {}; {}", place, in_quotes(row.student),
           visible(suggest(row.student, students_.all())));
    if (row.item.starts_with(on_a_line)) {
      if (!line_of_item(row.item) || row.student == everyone)
        fail("{} a comment on a line needs one student, and an item such as line:main.c:12", place);
      return;
    }
    const bool is_a_definition = row.item.starts_with(defining);
    if (is_a_definition && (row.student != everyone || row.item == defining || contains(row.item, "\n")))
      fail(
          "{} an item is defined for the whole class, with a name of one line, as in `*,define:magic "
          "numbers,-1`",
          place);
    const bool is_a_price = row.item.starts_with("mistake:");
    if (!is_a_price && !most_.contains(row.item)) refuse_item(place, row.item);
    if (row.item == "marker" && row.value.empty())
      fail("{} the marker's name is missing; give it as the value", place);
    if (one_of(row.item, {"comment", "marker"})) return;
    if (one_of(row.item, {"due", "handed-in"})) {
      row.number = static_cast<double>(parse_time(row.value, place + " " + row.item));
      return;
    }
    const bool is_attempt = row.item == "attempt";
    if (is_attempt && names_a_commit(row.value) && commits_.contains(row.student)) {
      row.number = static_cast<double>(attempt_with_commit(commits_.at(row.student), row.value, place));
      return;
    }
    const double most = is_attempt ? static_cast<double>(attempts_.at(row.student))
                                   : most_.at(is_a_price ? "score" : row.item);
    const double least = is_attempt ? 1 : row.item == "extra" || is_a_definition ? -most : 0;
    if (static const RE2 thousands(R"([-+]?[1-9]\d{0,2},\d{3})");
        most >= 1000 && RE2::FullMatch(row.value, thousands))
      fail("{} the comma in {} could be a decimal point or mark thousands; write the number without it",
           place, in_quotes(row.value));
    row.number = number_in(row.value).value_or(NAN);
    // People see points to two places.
    if (!(row.number >= least && row.number < most + 0.005) ||
        ((is_attempt || row.item.starts_with(applying)) && row.number != std::floor(row.number)))
      fail("{} {} cannot be {}; write a number from {} to {}, or `none` to take a decision back", place,
           visible(row.item), in_quotes(row.value), number_text(least), number_text(most));
    row.number = std::min(row.number, most);
  }

 private:
  [[noreturn]] void refuse_item(const std::string& place, const std::string& item) const {
    Strings alike = items_.all();
    const std::string kind = item.substr(0, item.find(':') + 1);
    std::erase_if(alike, [&](const std::string& known) {
      return kind.empty() ? known.starts_with("case:") : !known.starts_with(kind);
    });
    if (alike.empty() && kind == applying)
      fail("{} there is no item {}; define it with a row such as `*,define:{},-1`", place, in_quotes(item),
           visible(item.substr(kind.size())));
    if (alike.empty() && one_of(kind, {"manual:", "group:", "rule:"}))
      fail(
          "{} there is no item {}, since this run has no {} at all; add it to the suite or --rubric, or "
          "remove the row",
          place, in_quotes(item), kind == "manual:" ? "manual item" : kind.substr(0, kind.size() - 1));
    fail("{} there is no item {}; {}", place, in_quotes(item),
         visible(suggest(item, alike.empty() ? items_.all() : alike)));
  }

  Spellings students_;
  Spellings items_;
  std::map<std::string, Strings> commits_;
  std::map<std::string, std::size_t> attempts_;
  std::map<std::string, double> most_;
};

}  // namespace

std::vector<Adjustment> read_adjustments(std::string_view bytes, const std::string& file, const Suite& suite,
                                         const Roll& roll) {
  std::vector<Adjustment> rows = AdjustmentSheet(bytes, file).rows();
  if (rows.empty()) return rows;
  Checker checker(suite, roll);
  for (const Adjustment& row : rows) checker.learn(row);
  for (Adjustment& row : rows) checker.respell(row);
  // A list of students that is still being filled in.
  std::erase_if(rows,
                [](const Adjustment& row) { return row.item.starts_with("manual:") && row.value.empty(); });
  for (const Adjustment& row : Ledger(rows).in_force())
    checker.check(*std::ranges::lower_bound(rows, row.line, {}, &Adjustment::line),
                  fmt::format("{}:{}:", file, row.line));
  return rows;
}

std::vector<Adjustment> as_valid(std::vector<Adjustment> rows, const std::vector<Adjustment>& earlier,
                                 const Suite& suite, const Roll& roll) {
  Checker checker(suite, roll);
  for (const Adjustment& row : earlier) checker.learn(row);
  for (Adjustment& row : rows) {
    checker.learn(row);
    checker.respell(row);
    if (!row.withdraws) checker.check(row, "Refused:");
  }
  return rows;
}

void require_known_mistakes(const std::vector<Adjustment>& rows, const std::string& file,
                            const std::set<std::string>& ids) {
  for (const Adjustment& row : Ledger(rows).in_force()) {
    if (row.item.starts_with("mistake:") && !ids.contains(row.item))
      fail(
          "{}:{}: there is no item {}, since nobody in this class has made that mistake; take its id from "
          "results.json or index.html",
          file, row.line, in_quotes(row.item));
  }
}

}  // namespace grader
