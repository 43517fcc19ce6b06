#include <re2/re2.h>

#include <map>
#include <set>

#include "classroom/lms/lms.hpp"
#include "os/local_time.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::optional<Claim> moodle_claim(const std::string& name) {
  static const RE2 pattern(R"((?s)(([^/]*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_?/|_))(.*))");
  Claim claim;
  std::string plugin;
  if (!RE2::FullMatch(name, pattern, &claim.return_address, &claim.full_name, &claim.student, &plugin,
                      &claim.file))
    return std::nullopt;
  // The default team has no number, and no file can be sent back to it.
  if (claim.student.empty()) claim.return_address.clear();
  if (claim.student.empty()) claim.student = claim.full_name;
  if (plugin == "onlinetext" && extension_of(claim.file) == ".html") claim.kind = Claim::Kind::receipt;
  return claim;
}

void settle_moodle(Claims& claims, const Entries& all) {
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (auto& claim = claims[i]; claim && claim->kind == Claim::Kind::receipt) claim->typed = all.text_of(i);
  }
}

// "Participant 5512", in any language.
struct Participant {
  std::string word;
  std::string number;
};

Participant participant_in(const std::string& cell) {
  static const RE2 identifier(R"((\D+?)(\d+))", RE2::Latin1);
  Participant participant;
  RE2::FullMatch(cell, identifier, &participant.word, &participant.number);
  return participant;
}

std::vector<std::size_t> participants_rows(const GradeSheet& grades) {
  std::vector<std::size_t> rows = grades.keyed_rows();
  std::map<std::string, int> words;
  const auto word_in = [&](std::size_t row) {
    return folded(participant_in(grades.cell(row, grades.key_column)).word);
  };
  for (const std::size_t row : rows) words[word_in(row)] += row > grades.header_row ? 2 : 1;
  words.erase("");
  const auto usual = std::ranges::max_element(words, {}, &std::pair<const std::string, int>::second);
  std::erase_if(rows, [&](std::size_t row) { return words.empty() || word_in(row) != usual->first; });
  return rows;
}

// The last column in which every participant has the same number, after one that holds only marks.
std::optional<std::size_t> maximum_by_shape(const GradeSheet& grades) {
  const auto rows = participants_rows(grades);
  for (std::size_t column = grades.width(); !rows.empty() && column-- > 2;) {
    const auto most = number_in_cell(grades.cell(rows.front(), column));
    const auto fits = [&](std::size_t row) {
      const std::string mark = grades.cell(row, column - 1);
      return number_in_cell(grades.cell(row, column)) == most && (mark.empty() || number_in_cell(mark));
    };
    if (most > 0.0 && std::ranges::all_of(rows, fits)) return column;
  }
  return std::nullopt;
}

std::optional<std::size_t> moodle_key_column(const GradeSheet& grades, bool by_shape) {
  if (!by_shape) return grades.column_called({"identifier"});
  const Strings& titles = grades.header().cells;
  const auto is_a_title = [](const std::string& title) {
    return !trim(title).empty() && std::ranges::none_of(title, is_digit);
  };
  constexpr std::size_t fewest_columns = 5;
  const bool fits = titles.size() >= fewest_columns &&
                    std::all_of(titles.begin(), titles.begin() + fewest_columns, is_a_title) &&
                    2 * participants_rows(grades).size() > grades.keyed_rows().size() - grades.header_row;
  return fits ? std::optional<std::size_t>(0) : std::nullopt;
}

TitledColumns moodle_grade_columns(const GradeSheet& grades) {
  if (const auto named = grades.column_called({"grade", "bewertung", "note", "calificación", "cijfer", "nota",
                                               "valutazione", "karakter", "betyg"}))
    return {{*named, ""}};
  if (const auto most = maximum_by_shape(grades)) return {{*most - 1, ""}};
  return {};
}

// The sheet ends with the time of the mark, which is never empty, and then the comments if those are on.
std::optional<std::size_t> moodle_comment_column(const GradeSheet& grades,
                                                 const std::vector<std::size_t>& rows) {
  if (grades.column_called({"identifier"})) return grades.column_called({"feedback comments"});
  const std::size_t last = grades.width() - 1;
  const auto is_a_time = [](const std::string& cell) {
    static const RE2 time(R"(-|[^<]*\d[:.]\d\d[^<]{0,20})", RE2::Latin1);
    return RE2::FullMatch(cell, time);
  };
  const auto holds_times = [&](std::size_t column) {
    return std::ranges::all_of(rows, [&](std::size_t row) { return is_a_time(grades.cell(row, column)); });
  };
  const auto has_a_time = [&](std::size_t row) { return grades.cell(row, last) == "-"; };
  const bool fits = last > grades.grade_column + 2 && !grades.header().at(last).empty() &&
                    holds_times(last - 1) && !holds_times(last) && std::ranges::none_of(rows, has_a_time);
  return fits ? std::optional(last) : std::nullopt;
}

bool is_locked_in_moodle(const GradeSheet& grades, std::size_t row) {
  static const Strings no = words_of(
      "no nein nej nei non não nee nie ne nem nu ei hayır tidak không нет ні не όχι לא لا いいえ 否 不 "
      "아니오 아니요");
  if (const auto column = grades.column_called({"grade can be changed"}))
    return has(no, folded(grades.cell(row, *column)));
  // A marking workflow's state may come between.
  return has(no, folded(grades.cell(row, grades.grade_column + 2))) ||
         has(no, folded(grades.cell(row, grades.grade_column + 3)));
}

std::optional<bool> kept_to_an_extension(const std::string& status, std::optional<Instant> handed_in) {
  static const RE2 extension(R"((?i)extension granted until:? *(.*\d:\d\d(?: [ap]m)?)?)", RE2::Latin1);
  std::string until;
  if (!RE2::PartialMatch(status, extension, &until)) return std::nullopt;
  return handed_in && handed_in <= time_in(until);
}

Seating moodle_seating(const GradeSheet& grades) {
  const auto column = [&](std::string_view title) {
    return grades.column_called({title}).value_or(SIZE_MAX);
  };
  const auto rows = participants_rows(grades);
  const std::size_t most = grades.column_called({"maximum grade", "bestwertung", "maximalt betyg"})
                               .value_or(grades.grade_column + 1);
  const std::size_t name = grades.column_called({"identifier"}) ? column("full name") : 1;
  Seating seating{.comment_column = moodle_comment_column(grades, rows), .is_capped = true};
  for (std::size_t i = 0; i < grades.width(); ++i) seating.columns.push_back(i);
  for (const std::size_t row : rows) {
    const std::string maximum = grades.cell(row, most);
    const std::string email = grades.cell(row, column("email address"));
    if (const std::size_t sign = maximum.find_last_of(".,");
        sign != std::string::npos && number_in_cell(maximum)) {
      seating.decimals = std::clamp(static_cast<int>(maximum.size() - sign - 1), 2, 5);
      // Upload takes a point in any language, but a comma only in some.
      seating.decimal_comma =
          maximum[sign] == ',' && (grades.sheet.separator() == ';' || !grades.column_called({"identifier"}));
    }
    if (grades.column_called({"scale", "skala"}) || contains(maximum, "\n"))
      seating.refusal =
          "this assignment is graded on a scale, which takes no numbers; set its grade type to Point in "
          "Moodle, and download the sheet again";
    seating.seats.push_back(
        {.row = row,
         .keys = {participant_in(grades.cell(row, grades.key_column)).number,
                  grades.cell(row, column("username")), grades.cell(row, column("id number")),
                  email.substr(0, email.find('@'))},
         .name = grades.cell(row, name),
         .out_of = number_in_cell(maximum),
         .hold = is_locked_in_moodle(grades, row) ? Seat::Hold::locked : Seat::Hold::none,
         .handed_in = time_in(grades.cell(row, column("last modified (submission)"))),
         .is_draft = lower(grades.cell(row, column("status"))).starts_with("draft"),
         .has_submitted = lower(grades.cell(row, column("status"))).starts_with("submitted")});
    Seat& added = seating.seats.back();
    added.kept_to_an_extension = kept_to_an_extension(grades.cell(row, column("status")), added.handed_in);
  }
  return seating;
}

// The zip alters names: it drops some marks, and makes others into spaces.
std::string as_in_zip(std::string_view name) {
  std::string text = replace_all(replace_all(folded(name), "&amp;", ""), "amp;", "");
  std::erase_if(text, [](char c) { return has(std::string_view("&<>\"`|':\\/"), c); });
  std::ranges::replace_if(
      text, [](char c) { return has(std::string_view("_*?"), c); }, ' ');
  return join(words_of(text), " ");
}

// Only work by teams has one. In any language, it is the column that holds the download's names, and is not
// that of students' names.
std::optional<std::size_t> team_column(const GradeSheet& grades, const std::vector<Seat>& seats,
                                       const Handins& handins) {
  if (const auto named = grades.column_called(
          {"group", "gruppe", "groupe", "grupo", "groep", "gruppo", "grupp", "grup", "群组"}))
    return named;
  std::set<std::string> names;
  for (const Handin* handin : handins) names.insert(as_in_zip(handin->full_name));
  const auto hits_in = [&](std::size_t column) {
    std::set<std::string> hits;
    for (const Seat& seat : seats) {
      const std::string cell = as_in_zip(grades.cell(seat.row, column));
      if (names.contains(cell) || names.contains(cell + "-" + as_in_zip(seat.name))) hits.insert(cell);
    }
    return hits.size();
  };
  std::optional<std::size_t> best;
  std::size_t most = hits_in(1);
  for (std::size_t column = 2; column < grades.grade_column; ++column) {
    if (const std::size_t hits = hits_in(column); hits > most) std::tie(best, most) = std::pair(column, hits);
  }
  return best;
}

// A site may show more of a name in one place than in the other.
bool is_called(const GradeSheet& grades, const Seat& seat, const std::string& name) {
  const bool is_blind = letters_and_digits(name) ==
                        letters_and_digits(participant_in(grades.cell(seat.row, grades.key_column)).word);
  const Strings given = words_of_name(as_in_zip(name));
  const Strings listed = words_of_name(as_in_zip(seat.name));
  return is_blind || std::ranges::includes(given, listed) || std::ranges::includes(listed, given);
}

// A team's number is in no sheet, and may be somebody's participant number, so a number alone is never
// enough.
Fits moodle_fits(const GradeSheet& grades, const std::vector<Seat>& seats, const Handins& handins) {
  Fits fits = fits_by_key(seats, handins);
  const auto teams = team_column(grades, seats, handins);
  const auto team_of = [&](std::size_t seat) { return teams ? grades.cell(seats[seat].row, *teams) : ""; };
  std::map<std::string, std::vector<std::size_t>> members;
  for (std::size_t seat = 0; teams && seat < seats.size(); ++seat)
    members[as_in_zip(team_of(seat))].push_back(seat);
  for (std::size_t i = 0; i < handins.size(); ++i) {
    RowFit& fit = fits.of[i];
    const std::string name = as_in_zip(handins[i]->full_name);
    if (const auto team = members.find(name); team != members.end() && !name.empty()) {
      fit = {.seats = team->second,
             .is_team = true,
             .shares_a_number = !std::ranges::includes(team->second, fit.seats)};
      if (std::ranges::any_of(fit.seats,
                              [&](std::size_t seat) { return team_of(seat) != team_of(fit.seats.front()); }))
        fit.doubt = "several teams have this name in the download; enter these marks by hand";
      continue;
    }
    // Older releases pack a team's work once for each member, as "Team-Member".
    const auto is_another = [&](std::size_t seat) {
      const std::string before = teams ? as_in_zip(team_of(seat)) + "-" : "";
      return !name.starts_with(before) || !is_called(grades, seats[seat], name.substr(before.size()));
    };
    if (std::erase_if(fit.seats, is_another) > 0 && fit.seats.empty() && !teams)
      fit.doubt =
          "the row with that number has another name; give the sheet of the same assignment, with its "
          "Group column if the work is by teams";
  }
  return fits;
}

}  // namespace

Lms moodle() {
  return {.name = "moodle",
          .title = "Moodle",
          .claim_of = moodle_claim,
          .settle = settle_moodle,
          .key_column = moodle_key_column,
          .grade_columns = moodle_grade_columns,
          .seating = moodle_seating,
          .fits = moodle_fits,
          .feedback_archive = {{"feedback.html", "Upload multiple feedback files in a zip"}},
          .for_times = "give --roster the grading worksheet, downloaded with Moodle set to English"};
}

}  // namespace grader
