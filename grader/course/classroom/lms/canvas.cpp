#include <fmt/format.h>
#include <re2/re2.h>

#include <map>
#include <set>

#include "classroom/lms/lms.hpp"
#include "source/file_kinds.hpp"
#include "source/tokens.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// "team_1_4021_99317_main.cpp" and "leeada_4021_99317_2_main.cpp" can each be read in two ways.
std::vector<Claim> canvas_readings(const std::string& name) {
  static const RE2 owner(R"(([^/A-Z ]*?)(_LATE|_late)?)");
  static const RE2 ids(R"((?s)_(\d+)_(\d{1,18})_(.+))");
  std::vector<Claim> readings;
  for (std::size_t at = name.find('_'); at != std::string::npos; at = name.find('_', at + 1)) {
    Claim claim;
    std::string late;
    if (!RE2::FullMatch(name.substr(at), ids, &claim.student, &claim.upload, &claim.file) ||
        !RE2::FullMatch(name.substr(0, at), owner, &claim.full_name, &late)) {
      if (readings.empty()) continue;
      break;
    }
    claim.late = !late.empty();
    claim.return_address = name.substr(0, name.size() - claim.file.size());
    readings.push_back(std::move(claim));
    if (readings.size() == 2 || !late.empty()) break;
  }
  return readings;
}

std::optional<Claim> canvas_claim(const std::string& name) {
  static const RE2 anonymous(R"((?s)(LATE_|late_)?anon_([A-Za-z0-9]+)_(\d{1,18})_(.+))");
  static const RE2 typed_anonymously(R"((LATE_|late_)?anon_([A-Za-z0-9]+)_((?:text|link)\.html))");
  static const RE2 typed(R"(([^/A-Z ]*?)(_LATE|_late)?_(\d+)_((?:text|link)\.html))");
  Claim claim;
  std::string late;
  if (RE2::FullMatch(name, typed_anonymously, &late, &claim.student, &claim.file) ||
      RE2::FullMatch(name, typed, &claim.full_name, &late, &claim.student, &claim.file)) {
    claim.kind = claim.file == "link.html" ? Claim::Kind::link : Claim::Kind::receipt;
  } else if (RE2::FullMatch(name, anonymous, &late, &claim.student, &claim.upload, &claim.file)) {
    claim.return_address = name.substr(0, name.size() - claim.file.size());
  } else {
    const auto readings = canvas_readings(name);
    return readings.empty() ? std::nullopt : std::optional(readings.front());
  }
  claim.late = !late.empty();
  return claim;
}

// An ID is in the sheet, and has the size of the others'; a group's number, or a file's, is small.
void choose_readings(Claims& claims, const Entries& all) {
  std::map<std::size_t, std::vector<Claim>> open;
  std::set<std::pair<std::size_t, std::size_t>> sizes;
  const auto sizes_of = [](const Claim& claim) {
    return std::pair(claim.student.size(), std::to_string(claim.upload).size());
  };
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const auto& claim = claims[i];
    if (!claim || claim->kind != Claim::Kind::file || claim->full_name.empty()) continue;
    auto readings = canvas_readings(all.names[i]);
    if (readings.size() == 1) sizes.insert(sizes_of(readings.front()));
    if (readings.size() > 1) open[i] = std::move(readings);
  }
  for (const auto& [index, readings] : open) {
    const auto is_known = [&](const Claim& claim) { return all.known_keys.contains(claim.student); };
    const auto looks = [&](const Claim& claim) {
      return std::pair(sizes.contains(sizes_of(claim)),
                       claim.student.size() > 2 && sizes_of(claim).second > 2);
    };
    const bool is_the_second = std::pair(is_known(readings[1]), looks(readings[1])) >
                               std::pair(is_known(readings[0]), looks(readings[0]));
    Claim chosen = readings[is_the_second ? 1 : 0];
    const Claim& other = readings[is_the_second ? 0 : 1];
    if (looks(other) > looks(chosen) || ((is_known(other) || is_the_second) && looks(other) == looks(chosen)))
      chosen.doubt =
          "The name " + all.names[index] + " may be of the student " + chosen.student + " or " +
          other.student +
          ". In it, change the underscore beside the number that is no ID of Canvas's to a hyphen.";
    claims[index] = std::move(chosen);
  }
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
void restore_names(Claims& claims, const Entries& all) {
  static const RE2 numbered(R"((.+)-\d+(\.[^.]+))");
  std::map<std::string, std::vector<std::pair<Claim*, const Entry*>>> by_student;
  for (std::size_t i = 0; i < all.entries.size(); ++i) {
    if (auto& claim = claims[i]) by_student[claim->student].emplace_back(&*claim, &all.entries[i]);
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

// Canvas shows a file of feedback under the name of the attachment whose number it bears, so it must be of
// that kind.
void keep_addresses_that_open(Claims& claims, const Entries& all) {
  for (auto& claim : claims) {
    if (!claim) continue;
    const std::string extension = extension_of(claim->file);
    claim->is_returned_zipped = extension == ".zip";
    const bool is_text =
        (all.is_source(claim->file) && !is_project_file(claim->file)) || one_of(extension, {".txt", ".md"});
    if (!is_text && !claim->is_returned_zipped) claim->return_address.clear();
  }
}

void settle_canvas(Claims& claims, const Entries& all) {
  choose_readings(claims, all);
  restore_names(claims, all);
  keep_addresses_that_open(claims, all);
  for (std::size_t i = 0; i < claims.size(); ++i) {
    auto& claim = claims[i];
    if (!claim || claim->kind != Claim::Kind::receipt) continue;
    // A heading with the title and the student's name comes first.
    const std::string page = all.text_of(i);
    const std::size_t heading = page.find("</h1>");
    claim->typed = heading == std::string::npos ? page : page.substr(heading);
  }
}

TitledColumns canvas_grade_columns(const GradeSheet& grades) {
  static const RE2 with_id(R"((?s)(.*?) *\(\d+\))", RE2::Latin1);
  return grades.columns_matching(with_id);
}

std::optional<std::size_t> canvas_key_column(const GradeSheet& grades, bool by_shape) {
  const auto id = grades.column_called({"id"});
  const bool is_likely = grades.column_called({"student", "lastname", "sis login id"}) ||
                         (by_shape && id > 0U && !canvas_grade_columns(grades).empty());
  return is_likely ? id : std::nullopt;
}

// It follows the header, unless the rows were sorted. Its label is indented in any language.
std::optional<std::size_t> points_possible_row(const GradeSheet& grades) {
  std::optional<std::size_t> indented;
  for (std::size_t row = 0; row < grades.sheet.rows().size(); ++row) {
    const Strings& cells = grades.sheet.rows()[row].cells;
    if (!grades.cell(row, grades.key_column).empty()) continue;
    if (std::ranges::any_of(cells,
                            [](const std::string& cell) { return lower(trim(cell)) == "points possible"; }))
      return row;
    if (!indented && cells.front().starts_with("  ") && !grades.cell(row, 0).empty()) indented = row;
  }
  return indented;
}

// Import finds them by their places, and sends every other cell that differs from what Canvas has by then.
std::vector<std::size_t> canvas_identity_columns(const GradeSheet& grades) {
  std::vector<std::size_t> columns;
  for (const char* title : {"student", "lastname", "firstname", "id", "sis user id", "sis login id",
                            "integration id", "root account", "section"}) {
    if (const auto column = grades.column_called({title})) columns.push_back(*column);
  }
  if (grades.column_called({"student", "lastname"})) return columns;
  // In another language, they are taken to be all before the first assignment.
  const auto marks = canvas_grade_columns(grades);
  columns.clear();
  for (std::size_t i = 0; i < (marks.empty() ? grades.grade_column : marks.front().first); ++i)
    columns.push_back(i);
  return columns;
}

Seating canvas_seating(const GradeSheet& grades) {
  const std::size_t marks = grades.grade_column;
  Seating seating{.columns = canvas_identity_columns(grades), .decimal_comma = grades.uses_decimal_comma()};
  seating.columns.push_back(marks);
  for (std::size_t row = 0; row < grades.sheet.rows().size(); ++row) {
    if (grades.cell(row, grades.key_column).empty() &&
        one_of(lower(grades.cell(row, marks)), {"manual posting", "muted"}))
      seating.leading_rows.push_back(row);
  }
  const auto points = points_possible_row(grades);
  if (points) seating.leading_rows.push_back(*points);
  const auto out_of = points ? grades.grouped_number(grades.cell(*points, marks)) : std::nullopt;
  const std::size_t login = grades.column_called({"sis login id"}).value_or(SIZE_MAX);
  const std::size_t number = grades.column_called({"sis user id"}).value_or(SIZE_MAX);
  for (const std::size_t row : grades.keyed_rows()) {
    seating.seats.push_back(
        {row,
         {grades.cell(row, grades.key_column), grades.cell(row, login), grades.cell(row, number)},
         grades.cell(row, seating.columns.front()),
         out_of,
         one_of(lower(grades.cell(row, marks)), {"ex", "n/a"}) ? Seat::Hold::excused : Seat::Hold::none});
  }
  return seating;
}

Fits canvas_fits(const GradeSheet& /*grades*/, const std::vector<Seat>& seats, const Handins& handins) {
  Fits fits = fits_by_key(seats, handins);
  std::size_t named_as_others = 0;
  std::size_t named_as_themselves = 0;
  for (std::size_t i = 0; i < handins.size(); ++i) {
    const Handin& handin = *handins[i];
    const bool is_anonymous = handin.origin.upload > 0 || handin.return_address.starts_with("anon_") ||
                              contains(handin.return_address, "_anon_") ||
                              !std::ranges::all_of(handin.student, is_digit);
    if (handin.full_name.empty() && is_anonymous) {
      fits.of[i] = {
          .doubt =
              "the grading is anonymous, so no ID of the download is in the sheet, and Canvas imports no "
              "marks until they are posted; enter them in SpeedGrader, where the feedback shows each"};
      fits.about_the_rest = "the grading is anonymous";
    }
    if (fits.of[i].seats.empty()) continue;
    const auto is_in_it = [&](const std::string& word) { return contains(folded(handin.full_name), word); };
    const Strings words = words_of_name(seats[fits.of[i].seats.front()].name);
    ++(std::ranges::all_of(words, is_in_it) ? named_as_themselves : named_as_others);
  }
  if (named_as_others > named_as_themselves)
    fits.about_the_rest =
        "this looks like group work, for which Canvas names one member of each group; that "
        "member's mark should go to the others, and so would a 0 given to any of them";
  return fits;
}

}  // namespace

Lms canvas() {
  return {.name = "canvas",
          .title = "Canvas",
          .claim_of = canvas_claim,
          .settle = settle_canvas,
          .is_doubtful = merges_students,
          .key_column = canvas_key_column,
          .grade_columns = canvas_grade_columns,
          .seating = canvas_seating,
          .fits = canvas_fits,
          // Canvas shows it under the name of the student's own file, where HTML would not open.
          .feedback_archive = {{"feedback.txt", "Re-Upload Submissions"}}};
}

}  // namespace grader
