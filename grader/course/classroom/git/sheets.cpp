#include "classroom/git/sheets.hpp"

#include <functional>

#include "classroom/sheet_layout.hpp"
#include "os/local_time.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

using Column = std::optional<std::size_t>;

// The first of these that any column has, whatever its capitals, spaces and punctuation.
Column column_titled(const GradeSheet& sheet, std::initializer_list<std::string_view> titles) {
  for (const std::string_view title : titles) {
    for (std::size_t i = 0; i < sheet.width(); ++i) {
      if (letters_and_digits(sheet.header().at(i)) == title) return i;
    }
  }
  return std::nullopt;
}

std::string plain_cell(const GradeSheet& sheet, std::size_t row, Column column) {
  return column ? std::string(trim(replace_all(sheet.cell(row, *column), "\u00a0", " "))) : "";
}

// A title above the header may be full of another separator.
std::optional<GradeSheet> sheet_with_header(const std::string& bytes, const std::string& file,
                                            const std::function<bool(const GradeSheet&)>& is_the_header) {
  std::string complaint;
  for (const char separator : {',', ';', '\t'}) {
    try {
      GradeSheet sheet{Sheet(bytes, file, separator)};
      for (; sheet.header_row < sheet.sheet.rows().size(); ++sheet.header_row) {
        if (is_the_header(sheet)) return sheet;
      }
    } catch (const Error& error) {
      complaint = error.what();
    }
  }
  if (!complaint.empty()) throw Error(complaint);
  return std::nullopt;
}

// Sorting may have put rows above the header, where a title has only one cell.
std::vector<std::size_t> rows_with_data(const GradeSheet& sheet, std::size_t key) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < sheet.sheet.rows().size(); ++row) {
    const auto filled = std::ranges::count_if(sheet.sheet.rows()[row].cells,
                                              [](const std::string& cell) { return !trim(cell).empty(); });
    if (filled > 1 && sheet.cell(row, key) != sheet.header().at(key)) rows.push_back(row);
  }
  return rows;
}

Column identifier_column(const GradeSheet& sheet) {
  return column_titled(sheet, {"identifier", "rosteridentifier", "student"});
}

Column owner_column(const GradeSheet& sheet) {
  const Column user = user_name_column(sheet);
  return user ? user
              : column_titled(sheet, {"student", "username", "user", "repository", "repo", "identifier"});
}

Column commit_column(const GradeSheet& sheet) {
  return column_titled(sheet, {"commit", "sha", "commitsha", "commitid", "commithash"});
}

Column time_column(const GradeSheet& sheet) {
  return column_titled(
      sheet, {"handedin", "submissiontimestamp", "pushedat", "pushed", "submitted", "timestamp", "time"});
}

std::optional<KnownSheet> as_sheet_of_an_lms(const std::string& file, const std::string& bytes) {
  try {
    return recognise_sheet(file, bytes);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::string user_name_in(const std::string& cell) {
  static const RE2 dressed(R"((?i)(?:'?@|(?:https?://)?[\w.-]+\.\w+/)([^/]+)/?)");
  std::string name(trim(replace_all(cell, "\u00a0", " ")));
  RE2::FullMatch(std::string(name), dressed, &name);
  return name;
}

std::optional<std::size_t> user_name_column(const GradeSheet& sheet) {
  static const RE2 title("git(hub|lab)?(user(name)?|login|handle|account|name)?");
  for (std::size_t i = 0; i < sheet.width(); ++i) {
    // An LMS adds its own number to a column's title.
    const std::string whole = sheet.header().at(i);
    if (RE2::FullMatch(letters_and_digits(whole.substr(0, whole.find_first_of("([<|"))), title)) return i;
  }
  return std::nullopt;
}

UserNames read_user_names(const fs::path& file) {
  const std::string bytes = read_file(file, 16 * megabyte);
  auto sheet = sheet_with_header(
      bytes, file, [](const GradeSheet& each) { return user_name_column(each) && identifier_column(each); });
  Column students = sheet ? identifier_column(*sheet) : std::nullopt;
  if (auto known = as_sheet_of_an_lms(file, bytes); known && user_name_column(known->grades)) {
    students = known->grades.key_column;
    sheet = std::move(known->grades);
  }
  const Column users = sheet ? user_name_column(*sheet) : std::nullopt;
  if (!sheet || !users)
    fail(
        "{}:1: no row is a header with the titles identifier and github_username; give GitHub Classroom's "
        "classroom_roster.csv, or the LMS's sheet with a column called \"GitHub username\"",
        file.string());
  UserNames names;
  for (const std::size_t row : rows_with_data(*sheet, *users)) {
    const std::string user = user_name_in(sheet->cell(row, *users));
    const NamedUser named{plain_cell(*sheet, row, students),
                          plain_cell(*sheet, row, column_titled(*sheet, {"name", "fullname"}))};
    if (user.empty() || named.student.empty()) continue;
    const std::string& first = names.try_emplace(folded(user), named).first->second.student;
    if (first != named.student)
      fail("{}:{}: the user name {} is given to both {} and {}; take it from one of them", file.string(),
           sheet->sheet.rows()[row].line, in_quotes(user), in_quotes(first), in_quotes(named.student));
  }
  return names;
}

std::vector<RecordedRow> read_recorded(const fs::path& file) {
  const auto sheet = sheet_with_header(read_file(file, 16 * megabyte), file, [](const GradeSheet& each) {
    return owner_column(each) && (commit_column(each) || time_column(each));
  });
  if (!sheet)
    fail(
        "{}:1: there is no header; make the first row student,commit,handed-in, or leave out one of the last "
        "two",
        file.string());
  const std::size_t owners = owner_column(*sheet).value_or(0);
  std::vector<RecordedRow> rows;
  for (const std::size_t index : rows_with_data(*sheet, owners)) {
    RecordedRow row{.whose = user_name_in(sheet->cell(index, owners)),
                    .commit = lower(plain_cell(*sheet, index, commit_column(*sheet))),
                    .time_text = plain_cell(*sheet, index, time_column(*sheet)),
                    .place = fmt::format("{}:{}", file.string(), sheet->sheet.rows()[index].line)};
    if (row.commit.empty() && row.time_text.empty()) continue;
    if (row.whose.empty()) fail("{}: the student is missing; name one, or remove the row", row.place);
    if (static const RE2 id("[0-9a-f]{7,40}"); !row.commit.empty() && !RE2::FullMatch(row.commit, id))
      fail(
          "{}: the commit cannot be {}; write 7 to 40 digits of its id, in a column that the spreadsheet "
          "keeps as text",
          row.place, in_quotes(row.commit));
    if (!row.time_text.empty()) {
      row.time = time_in(row.time_text);
      if (!row.time) row.time = parse_time(row.time_text, row.place + ": the time");
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace grader
