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
  claim.is_receipt = claim.file == ".txt";
  claim.file.erase(0, 1);
  return claim;
}

std::string value_of(std::string_view line) { return std::string(trim(line.substr(line.find(':') + 1))); }

struct Receipt {
  std::string user;
  std::string full_name;
  std::string title;
  std::map<std::string, std::string> original_names;
};

// Labels are translated, and the student can imitate them in the text boxes, so only positions are trusted.
Receipt read_receipt(const std::string& bytes) {
  const Strings lines = lines_of(composed(valid_utf8(decode(bytes).text)));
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
  return receipt;
}

// The longest start, ending in an underscore, that all of these share.
std::string shared_title(const std::set<std::string>& prefixes) {
  const std::string& first = *prefixes.begin();
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(first, *prefixes.rbegin()).in1 - first.begin());
  return first.substr(0, first.substr(0, same).rfind('_') + 1);
}

void settle_blackboard(Download& download, const Entries& all) {
  const std::vector<Entry>& entries = all.entries;
  std::map<std::pair<std::string, std::string>, Receipt> receipts;
  std::map<std::string, const Receipt*> owners;
  std::set<std::string> prefixes;
  std::set<std::string, std::greater<>> titles;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& claim = download.claims[i];
    if (!claim) continue;
    prefixes.insert(claim->student);
    if (!claim->is_receipt || !entries[i].content) continue;
    const Receipt& receipt = receipts[{claim->student, claim->attempt}] =
        read_receipt(all.spool.get(*entries[i].content));
    if (claim->student.ends_with("_" + receipt.user)) {
      owners[claim->student] = &receipt;
      titles.insert(claim->student.substr(0, claim->student.size() - receipt.user.size()));
    } else if (claim->student.starts_with(receipt.title + "_")) {
      titles.insert(receipt.title + "_");
    }
  }
  if (titles.empty()) titles.insert(shared_title(prefixes));
  download.assignment = titles.begin()->substr(0, titles.begin()->size() - 1);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    auto& claim = download.claims[i];
    if (!claim) continue;
    const auto& originals = receipts[{claim->student, claim->attempt}].original_names;
    if (const auto found = originals.find(all.names[i]); found != originals.end()) {
      const std::string original = base_name(replace_all(found->second, "\\", "/"));
      if (stays_inside(original) && original != ".") claim->file = original;
    }
    const auto title = std::ranges::find_if(
        titles, [&](const std::string& each) { return claim->student.starts_with(each); });
    if (const auto owner = owners.find(claim->student); owner != owners.end()) {
      claim->student = owner->second->user;
      claim->full_name = owner->second->full_name;
    } else if (title != titles.end()) {
      claim->student.erase(0, title->size());
    }
  }
}

bool is_blackboard_grade(const std::string& title) {
  static const RE2 with_id(R"((?s).*\| ?\d+)", RE2::Latin1);
  return RE2::FullMatch(std::string(trim(title)), with_id);
}

// Its column IDs tell it in any language, and user names are then in the third column.
std::optional<std::size_t> blackboard_key_column(const GradeSheet& grades, bool /*by_shape*/) {
  if (const auto user = grades.column_called({"username"})) return user;
  const Strings& titles = grades.header().cells;
  return titles.size() > 3 && std::ranges::any_of(titles, is_blackboard_grade) ? std::optional<std::size_t>(2)
                                                                               : std::nullopt;
}

std::optional<double> blackboard_points(const GradeSheet& grades, const Sheet::Row& /*row*/) {
  static const RE2 in_title(R"((?s).*\[\D*(\d[\d.,]*)[^\[]*\] ?\| ?\d+)", RE2::Latin1);
  std::string points;
  return RE2::FullMatch(grades.header().at(grades.grade_column), in_title, &points) ? number_in_cell(points)
                                                                                    : std::nullopt;
}

}  // namespace

Lms blackboard() {
  return {.name = "blackboard",
          .described = "Blackboard (Username)",
          .claim_of = blackboard_claim,
          .settle = settle_blackboard,
          .key_column = blackboard_key_column,
          .is_grade_column = is_blackboard_grade,
          .points_for = blackboard_points};
}

}  // namespace grader
