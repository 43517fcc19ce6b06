#include <fmt/format.h>
#include <re2/re2.h>

#include <map>
#include <set>

#include "classroom/lms/lms.hpp"
#include "source/tokens.hpp"

namespace grader {
namespace {

std::optional<Claim> canvas_claim(const std::string& name) {
  static const RE2 anonymous(R"((?s)(LATE_|late_)?anon_([A-Za-z0-9]+)_(\d{1,18})_(.+))");
  static const RE2 upload(R"((?s)([^/A-Z ]*?)(_LATE|_late)?_(\d+)_(\d{1,18})_(.+))");
  static const RE2 typed(R"(([^/A-Z ]*?)(_LATE|_late)?_(\d+)_((?:text|link)\.html))");
  Claim claim;
  std::string late;
  if (!RE2::FullMatch(name, anonymous, &late, &claim.student, &claim.upload, &claim.file) &&
      !RE2::FullMatch(name, upload, &claim.full_name, &late, &claim.student, &claim.upload, &claim.file) &&
      !RE2::FullMatch(name, typed, &claim.full_name, &late, &claim.student, &claim.file)) {
    return std::nullopt;
  }
  claim.late = !late.empty();
  return claim;
}

// Names such as "lab_2_900001_a.cpp" fit Canvas's pattern too, but would make several students into one.
bool merges_students(const Claims& claims) {
  std::map<std::string, std::set<std::string>> names;
  std::set<std::string> files;
  std::size_t count = 0;
  for (const auto& claim : claims) {
    if (!claim) continue;
    names[claim->student].insert(claim->full_name);
    files.insert(claim->file);
    ++count;
  }
  const auto shared = std::ranges::count_if(names, [](const auto& user) { return user.second.size() > 1; });
  constexpr std::size_t most_uploads_of_one_file = 2;
  return 2 * static_cast<std::size_t>(shared) >= names.size() ||
         (names.size() == 1 && files.size() == 1 && count > most_uploads_of_one_file);
}

// Canvas adds "-1" to a name that was uploaded before, which looks the same as a real "part-1.cpp".
void restore_names(Download& download, const Entries& all) {
  static const RE2 numbered(R"((.+)-\d+(\.[^.]+))");
  std::map<std::string, std::vector<std::pair<Claim*, const Entry*>>> by_student;
  for (std::size_t i = 0; i < all.entries.size(); ++i) {
    if (auto& claim = download.claims[i]) by_student[claim->student].emplace_back(&*claim, &all.entries[i]);
  }
  for (const auto& [student, files] : by_student) {
    for (const auto& file : files) {
      std::string stem;
      std::string extension;
      if (!RE2::FullMatch(file.first->file, numbered, &stem, &extension)) continue;
      const auto mentions_it = [&](const auto& other) {
        if (other == file || !other.second->content) return false;
        const std::string text = all.spool.get(*other.second->content);
        return other.first->file == stem + extension ||
               contains(text, fmt::format("\"{}{}\"", stem, extension)) ||
               has(imported_names(code_of(tokenize(text))), stem);
      };
      if (lower(stem + extension) == lower(all.asked) || std::ranges::any_of(files, mentions_it))
        file.first->file = stem + extension;
    }
  }
}

std::optional<std::size_t> canvas_key_column(const GradeSheet& grades, bool /*by_shape*/) {
  const auto id = grades.column_called({"id"});
  return id > 0U ? id : std::nullopt;
}

bool is_canvas_grade(const std::string& title) {
  static const RE2 with_id(R"((?s).* \(\d+\))", RE2::Latin1);
  return RE2::FullMatch(title, with_id);
}

// "Points Possible" is among the rows without an ID that follow the header.
std::optional<double> canvas_points(const GradeSheet& grades, const Sheet::Row& /*row*/) {
  const auto& rows = grades.sheet.rows();
  for (std::size_t i = grades.header_row + 1; i < rows.size() && rows[i].at(grades.key_column).empty(); ++i) {
    if (const auto points = number_in_cell(rows[i].at(grades.grade_column))) return points;
  }
  return std::nullopt;
}

}  // namespace

Lms canvas() {
  return {.name = "canvas",
          .described = "Canvas (ID)",
          .claim_of = canvas_claim,
          .is_doubtful = merges_students,
          .settle = restore_names,
          .key_column = canvas_key_column,
          .is_grade_column = is_canvas_grade,
          .points_for = canvas_points};
}

}  // namespace grader
