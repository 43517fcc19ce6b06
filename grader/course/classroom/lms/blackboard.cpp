#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "classroom/lms/lms.hpp"
#include "os/local_time.hpp"
#include "text/paths.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// For now `student` is "<title>_<user>": either part may hold underscores, so the receipts must settle it.
std::optional<Claim> blackboard_claim(const std::string& name) {
  static const RE2 pattern(R"((?s)([^/]*?)_[^_/]+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(\.txt$|_.*))");
  Claim claim;
  std::string time;
  if (!RE2::FullMatch(name, pattern, &claim.student, &claim.attempt, &time, &claim.file)) return std::nullopt;
  claim.attempt += " " + replace_all(time, "-", ":");
  claim.handed_in = from_local_time(claim.attempt);
  if (claim.file == ".txt") claim.kind = Claim::Kind::receipt;
  claim.file.erase(0, 1);
  return claim;
}

std::string value_of(std::string_view line) { return std::string(trim(line.substr(line.find(':') + 1))); }

struct Receipt {
  std::string user;
  std::string full_name;
  std::string title;
  // By the name in the download.
  std::map<std::string, std::string> original_names;
  std::optional<std::string> typed;
};

// After the opening lines come three labels, each after an empty line: of the text box, comments and files.
std::optional<std::string> submission_field(const Strings& lines) {
  std::vector<std::size_t> labels;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (trim(lines[i - 1]).empty() && trim(lines[i]).ends_with(':') && !is_space(lines[i][0]))
      labels.push_back(i);
  }
  if (labels.size() < 3) return std::nullopt;
  const auto at = [&](std::size_t line) { return lines.begin() + static_cast<std::ptrdiff_t>(line); };
  const std::string text = join({at(labels.front() + 1), at(labels[labels.size() - 2])}, "\n");
  // An empty box is told of in a sentence, in any language.
  return text.find_first_of("<(=/") == std::string::npos ? std::nullopt : std::optional(text);
}

// Labels are translated, and the student can imitate them in the text boxes, so only positions are trusted.
Receipt read_receipt(const std::string& text) {
  const Strings lines = lines_of(composed(valid_utf8(text)));
  Receipt receipt;
  if (lines.size() < 2) return receipt;
  receipt.user = receipt.full_name = value_of(lines[0]);
  if (const std::size_t open = receipt.user.rfind('(');
      open != std::string::npos && receipt.user.ends_with(')')) {
    receipt.full_name = trim(std::string_view(receipt.user).substr(0, open));
    receipt.user = receipt.user.substr(open + 1, receipt.user.size() - open - 2);
  }
  receipt.title = value_of(lines[1]);
  for (std::size_t i = 2; i + 1 < lines.size(); ++i) {
    if (lines[i].starts_with('\t') && lines[i + 1].starts_with('\t'))
      receipt.original_names[value_of(lines[i + 1])] = value_of(lines[i]);
  }
  receipt.typed = submission_field(lines);
  return receipt;
}

// By "<title>_<user>" and attempt.
using Receipts = std::map<std::pair<std::string, std::string>, Receipt>;

// The longest start, ending in an underscore, that all of these share.
std::string shared_title(const std::set<std::string>& prefixes) {
  const std::string& first = *prefixes.begin();
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(first, *prefixes.rbegin()).in1 - first.begin());
  return first.substr(0, first.substr(0, same).rfind('_') + 1);
}

// For each "<title>_<user>", where the user starts.
std::map<std::string, std::size_t> starts_of_users(const std::set<std::string>& prefixes,
                                                   const Receipts& receipts,
                                                   const std::set<std::string>& known_users) {
  std::map<std::string, std::size_t> starts;
  for (const auto& [attempt, receipt] : receipts) {
    const std::string& prefix = attempt.first;
    if (!receipt.user.empty() && prefix.ends_with("_" + receipt.user)) {
      starts[prefix] = prefix.size() - receipt.user.size();
    } else if (prefix.starts_with(receipt.title + "_")) {
      starts.emplace(prefix, receipt.title.size() + 1);
    }
  }
  std::set<std::string, std::greater<>> titles;
  for (const auto& [prefix, start] : starts) titles.insert(prefix.substr(0, start));
  if (const std::string shared = shared_title(prefixes); titles.empty() && !shared.empty()) {
    // It may run on into what all the user names start with.
    const std::string& first = *prefixes.begin();
    std::size_t start = first.find('_') + 1;
    while (start < shared.size() && !known_users.contains(folded(first.substr(start))))
      start = first.find('_', start) + 1;
    titles.insert(first.substr(0, start));
  }
  for (const std::string& prefix : prefixes) {
    const auto title =
        std::ranges::find_if(titles, [&](const std::string& each) { return prefix.starts_with(each); });
    starts.emplace(prefix, title != titles.end() ? title->size() : prefix.find('_') + 1);
  }
  return starts;
}

std::string file_lost_from(const Receipt& receipt, const std::string& stem, const Entries& all,
                           const std::set<std::string>& present) {
  // Stored names are sometimes mangled, so they are counted and not looked up.
  std::size_t listed = 0;
  std::string lost;
  for (const auto& [stored, original] : receipt.original_names) {
    if (!stored.starts_with(stem)) continue;
    ++listed;
    if (!present.contains(stored) && (all.is_source(original) || is_named_as_archive(original)))
      lost = original;
  }
  const auto found = std::distance(present.lower_bound(stem + "_"), present.lower_bound(stem + "`"));
  if (lost.empty() || static_cast<std::size_t>(found) >= listed) return "";
  return fmt::format("Its receipt lists {}, which the download lacks. Download it again.", lost);
}

void settle_blackboard(Claims& claims, const Entries& all) {
  const std::set<std::string> present(all.names.begin(), all.names.end());
  Receipts receipts;
  std::set<std::string> prefixes;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    auto& claim = claims[i];
    if (!claim) continue;
    prefixes.insert(claim->student);
    if (claim->kind != Claim::Kind::receipt) continue;
    const Receipt& receipt = receipts[{claim->student, claim->attempt}] = read_receipt(all.text_of(i));
    claim->typed = receipt.typed;
    claim->doubt = file_lost_from(receipt, without_extension(all.names[i]), all, present);
  }
  const auto starts = starts_of_users(prefixes, receipts, all.known_keys);
  for (std::size_t i = 0; i < claims.size(); ++i) {
    auto& claim = claims[i];
    if (!claim) continue;
    const Receipt& receipt = receipts[{claim->student, claim->attempt}];
    if (const auto found = receipt.original_names.find(all.names[i]); found != receipt.original_names.end()) {
      const std::string original = base_name(replace_all(found->second, "\\", "/"));
      if (stays_inside(original) && original != ".") claim->file = original;
    }
    const std::size_t start = starts.at(claim->student);
    claim->assignment = claim->student.substr(0, std::max<std::size_t>(start, 1) - 1);
    claim->student.erase(0, start);
    if (claim->student == receipt.user) claim->full_name = receipt.full_name;
  }
}

// "Lab 2 [Total Pts: 20 Score] |48151"
struct BlackboardColumn {
  std::string title;
  std::string before_points;
  std::string points;
  std::string display;
};

std::optional<BlackboardColumn> blackboard_column(const std::string& header) {
  static const RE2 parts(R"((?s)(.*?)\s*(?:\[([^\[\d]*)(\d[\d.,]*)?\s*([^\[]*)\]\s*)?\| ?\d+)", RE2::Latin1);
  BlackboardColumn column;
  if (!RE2::FullMatch(header, parts, &column.title, &column.before_points, &column.points, &column.display))
    return std::nullopt;
  return column;
}

bool is_blackboard_grade(const std::string& title) { return blackboard_column(title).has_value(); }

// Its column IDs tell it in any language, and user names are then in the third column.
std::optional<std::size_t> blackboard_key_column(const GradeSheet& grades, bool by_shape) {
  const auto marks = grades.columns_where(is_blackboard_grade);
  if (const auto user = grades.column_called({"username"}); user && (by_shape || !marks.empty())) return user;
  return by_shape && !marks.empty() && marks.front() > 2 ? std::optional<std::size_t>(2) : std::nullopt;
}

TitledColumns blackboard_grade_columns(const GradeSheet& grades) {
  TitledColumns columns;
  for (std::size_t i = 0; i < grades.width(); ++i) {
    const auto column = blackboard_column(grades.header().at(i));
    const bool is_a_total = column && contains(lower(column->before_points), "up to");
    if (column && !is_a_total) columns.emplace_back(i, column->title);
  }
  return columns;
}

std::string refusal_of_display(const std::string& display) {
  static const RE2 no_points(
      R"(%|p(?:er|or|our|ro)[cz]ent|letter|letra|lettre|buchstabe|bogstav|bokstav|te(?:x|ks)t|/)");
  if (!RE2::PartialMatch(folded(display), no_points)) return "";
  return fmt::format(
      "this column shows {}, so Blackboard may not read a number as points; set its primary "
      "display to Score, and download the sheet again",
      in_quotes(display));
}

Seating blackboard_seating(const GradeSheet& grades) {
  const std::size_t marks = grades.grade_column;
  const BlackboardColumn column = blackboard_column(grades.header().at(marks)).value_or(BlackboardColumn{});
  Seating seating{.decimal_comma = grades.uses_decimal_comma(),
                  .refusal = refusal_of_display(column.display)};
  const auto all_marks = grades.columns_where(is_blackboard_grade);
  const std::size_t first_mark = all_marks.empty() ? marks : std::min(all_marks.front(), marks);
  for (std::size_t i = 0; i < grades.width(); ++i) {
    if (i < first_mark || i == marks || i == grades.key_column) seating.columns.push_back(i);
  }
  // Four columns follow a mark's if it was downloaded with its comments.
  const auto after = [&](std::size_t step) { return grades.header().at(marks + step); };
  const auto next_mark = std::ranges::upper_bound(all_marks, marks);
  const bool has_four = (next_mark == all_marks.end() ? grades.width() : *next_mark) > marks + 4;
  if (has_four && contains(folded(after(2)), "format") && contains(folded(after(4)), "format")) {
    append(seating.columns, std::vector{marks + 1, marks + 2, marks + 3, marks + 4});
    seating.comment_column = marks + 3;
    seating.comment_format = {marks + 4, "SMART_TEXT"};
  }
  const std::size_t id = grades.column_called({"student id"}).value_or(SIZE_MAX);
  const std::size_t name =
      grades.column_called({"last name"}).value_or(grades.key_column == 2 ? 0 : SIZE_MAX);
  const auto out_of = grades.grouped_number(column.points);
  for (const std::size_t row : grades.keyed_rows()) {
    seating.seats.push_back({row,
                             {grades.cell(row, grades.key_column), grades.cell(row, id)},
                             grades.cell(row, name),
                             out_of,
                             one_of(lower(grades.cell(row, marks)), {"exempt", "ex", "n/a"})
                                 ? Seat::Hold::excused
                                 : Seat::Hold::none});
    seating.seats.back().has_submitted =
        one_of(lower(grades.cell(row, marks)), {"needs grading", "needs marking"});
  }
  return seating;
}

Fits blackboard_fits(const GradeSheet& /*grades*/, const std::vector<Seat>& seats, const Handins& handins) {
  Fits fits = fits_by_key(seats, handins);
  for (std::size_t i = 0; i < handins.size(); ++i) {
    // A group's receipt has a name and no user name, and that name may be anybody's user name.
    if (handins[i]->full_name != handins[i]->student) continue;
    fits.of[i] = {.doubt =
                      "it is a group's work, and the sheet does not say who is in the group; enter these "
                      "marks by hand"};
    fits.about_the_rest = "they may be in one of the groups";
  }
  return fits;
}

}  // namespace

Lms blackboard() {
  return {.name = "blackboard",
          .title = "Blackboard",
          .claim_of = blackboard_claim,
          .settle = settle_blackboard,
          .key_column = blackboard_key_column,
          .grade_columns = blackboard_grade_columns,
          .seating = blackboard_seating,
          .fits = blackboard_fits,
          .for_comments = "download that one column with its comments"};
}

}  // namespace grader
