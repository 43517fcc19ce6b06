#include "classroom/roster.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "classroom/git/sheets.hpp"
#include "classroom/rich_text.hpp"
#include "classroom/sheet_layout.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// What a person wrote stays, and what an earlier upload added is replaced.
std::string with_feedback(const std::string& comment, const std::string& feedback) {
  constexpr std::string_view heading = "Feedback from the grader:";
  constexpr std::size_t longest = 6000;
  static const RE2 earlier(fmt::format("(?s)<p>{}</p>\\s*<pre>.*?</pre>", heading), RE2::Latin1);
  std::string kept = comment;
  RE2::GlobalReplace(&kept, earlier, "");
  return fmt::format("{}<p>{}</p>{}", kept, heading, html_of_text(shorten(feedback, longest)));
}

std::string name_of(const Seat& seat) {
  return seat.name.empty() ? seat.keys.front() : fmt::format("{} ({})", seat.keys.front(), seat.name);
}

std::string name_of(const Handin& handin) {
  const bool says_more = !handin.full_name.empty() && handin.full_name != handin.student;
  return says_more ? fmt::format("{} ({})", handin.student, handin.full_name) : handin.student;
}

}  // namespace

struct Roster::Plan {
  RosterOutcome outcome;
  std::vector<std::size_t> rows;
  Sheet::Changes changes;
  // Each row that gets a mark, with the place of its student.
  std::vector<std::pair<std::size_t, std::size_t>> marked;
};

Roster::Roster(RosterFile file, const Roll& roll, const std::string& suite_name)
    : file_(std::move(file)), is_for_a_folder_(lms_called(roll.lms) == nullptr), grades_{Sheet("", "")} {
  KnownSheet known = recognise_sheet(file_.name, file_.bytes);
  const int line = known.grades.header().line;
  if (const Lms* source = lms_called(roll.lms); source != nullptr && source != known.lms)
    fail(
        "{}:{}: this header is from {}, but the submissions are from {}; give the sheet of the same "
        "assignment",
        file_.name, line, known.lms->title, source->title);
  known.grades.grade_column = grade_column_of(file_.name, known, {file_.column, roll.assignment, suite_name});
  lms_ = known.lms;
  grades_ = std::move(known.grades);
  file_.column = grades_.header().at(grades_.grade_column);
  seating_ = lms_->seating(grades_);
  if (!seating_.refusal.empty()) fail("{}:{}: {}", file_.name, line, seating_.refusal);
  require_maximum();
  if (roll.lms == "git") add_keys_for_clones(roll);
}

// GitHub Classroom's identifier is an ID, an e-mail address or a name, as the instructor chose.
void Roster::add_keys_for_clones(const Roll& roll) {
  const auto users = roll.is_by_user_name ? user_name_column(grades_) : std::nullopt;
  const std::size_t email = grades_.column_called({"email", "email address", "e-mail"}).value_or(SIZE_MAX);
  for (Seat& seat : seating_.seats) {
    if (users) {
      user_name_key_ = seat.keys.size();
      seat.keys.push_back(user_name_in(grades_.cell(seat.row, *users)));
    } else if (!roll.is_by_user_name) {
      const auto parts = split(seat.name, ',');
      append(seat.keys,
             Strings{grades_.cell(seat.row, email), grades_.cell(seat.row, grades_.key_column), seat.name,
                     parts.size() == 2 ? fmt::format("{} {}", trim(parts[1]), trim(parts[0])) : ""});
    }
  }
}

void Roster::require_maximum() {
  for (Seat& seat : seating_.seats) {
    if (file_.out_of && seat.out_of > 0.0 && seat.out_of != file_.out_of)
      fail("{}:{}: this sheet says that {} is out of {}; leave out --out-of, or change the points in the LMS",
           file_.name, grades_.header().line, in_quotes(file_.column, 100),
           number_text(seat.out_of.value_or(0)));
    if (file_.out_of) seat.out_of = file_.out_of;
  }
  if (seating_.seats.empty() ||
      std::ranges::any_of(seating_.seats, [](const Seat& seat) { return seat.out_of > 0.0; }))
    return;
  fail(
      "{}:{}: this {} sheet does not say clearly how many points {} is out of, so the marks cannot be "
      "scaled; "
      "download "
      "the sheet again, or give --out-of",
      file_.name, grades_.header().line, lms_->title, in_quotes(file_.column, 100));
}

std::set<std::string> Roster::keys_in(const RosterFile& file) {
  const GradeSheet grades = recognise_sheet(file.name, file.bytes).grades;
  std::set<std::string> keys;
  for (const std::size_t row : grades.keyed_rows()) keys.insert(folded(grades.cell(row, grades.key_column)));
  return keys;
}

Fits Roster::fits_of(const Handins& handins) const {
  if (user_name_key_) return fits_by_key(seating_.seats, handins, *user_name_key_);
  return is_for_a_folder_ ? fits_by_any_key(seating_.seats, handins)
                          : lms_->fits(grades_, seating_.seats, handins);
}

void Roster::inform(Roll& roll) const {
  Handins handins;
  for (const Handin& handin : roll.handins) handins.push_back(&handin);
  const Fits fits = fits_of(handins);
  for (std::size_t i = 0; i < handins.size(); ++i) {
    if (fits.of[i].shares_a_number) roll.handins[i].return_address.clear();
  }
  const Matching matching = settle_fits(seating_.seats, fits);
  for (std::size_t i = 0; i < seating_.seats.size(); ++i) {
    const auto& owner = matching.owners[i];
    const Seat& seat = seating_.seats[i];
    if (!owner || roll.lms == "git") continue;
    Handin& handin = roll.handins[*owner];
    if (seat.kept_to_an_extension) handin.flagged_late = !*seat.kept_to_an_extension;
    // Days counted from the class's deadline would be too many, so a person must decide.
    if (seat.handed_in && seat.kept_to_an_extension != false) handin.handed_in = seat.handed_in;
  }
}

void Roster::plan_mark(const Seat& seat, double share, Plan& plan) const {
  const double most = seat.out_of.value_or(0);
  if (share > 1 && seating_.is_capped) plan.outcome.capped.push_back(seat.keys.front());
  const double mark = most * (seating_.is_capped ? std::min(share, 1.0) : share);
  const std::string text = fmt::format("{:.{}f}", mark, seating_.decimals);
  const auto before = number_in_cell(grades_.cell(seat.row, grades_.grade_column));
  if (before && before != number_in_cell(text)) plan.outcome.replaced.push_back(seat.keys.front());
  if (seat.is_draft) plan.outcome.drafts.push_back(seat.keys.front());
  plan.changes[{seat.row, grades_.grade_column}] =
      seating_.decimal_comma ? replace_all(text, ".", ",") : text;
  plan.outcome.out_of = most;
  ++plan.outcome.filled;
}

Roster::Plan Roster::plan(const std::vector<StudentRow>& students, double max_score) const {
  Handins handins;
  for (const StudentRow& each : students) handins.push_back(&each.handin);
  const Fits fits = fits_of(handins);
  const Matching matching = settle_fits(seating_.seats, fits);
  const std::string extension = extension_of(file_.name);
  Plan plan{.outcome = {.file = "upload" + (extension.empty() ? ".csv" : extension),
                        .column = file_.column,
                        .has_feedback = seating_.comment_column.has_value(),
                        .for_comments = lms_->for_comments},
            .rows = {grades_.header_row}};
  RosterOutcome& outcome = plan.outcome;
  append(plan.rows, seating_.leading_rows);
  for (std::size_t i = 0; i < students.size(); ++i) {
    if (!matching.doubts[i].empty()) outcome.unsure.push_back({name_of(*handins[i]), matching.doubts[i]});
    if (matching.doubts[i].empty() && fits.of[i].seats.empty())
      outcome.not_on_roster.push_back(handins[i]->student);
  }
  for (std::size_t i = 0; i < seating_.seats.size(); ++i) {
    const Seat& seat = seating_.seats[i];
    const auto& owner = matching.owners[i];
    const bool is_a_title = seat.row < grades_.header_row && !owner && !matching.is_disputed[i];
    if (is_a_title) continue;
    if (!owner) {
      if (matching.is_disputed[i]) continue;
      if (seat.has_submitted && fits.about_the_rest.empty()) {
        outcome.unsure.push_back(
            {name_of(seat),
             "the sheet says that they handed in, but the download lacks their work; download it again"});
        continue;
      }
      (fits.about_the_rest.empty() ? outcome.without_submission : outcome.not_in_download)
          .push_back(name_of(seat));
    } else if (seat.hold != Seat::Hold::none) {
      (seat.hold == Seat::Hold::excused ? outcome.excused : outcome.locked).push_back(seat.keys.front());
    } else if (const auto score = students[*owner].standing.final_score(); !score) {
      outcome.waiting.push_back(seat.keys.front());
    } else if (seat.out_of.value_or(0) <= 0 || max_score <= 0) {
      outcome.unsure.push_back({name_of(seat), "the row or the suite does not say what the mark is out of"});
    } else {
      plan_mark(seat, *score / max_score, plan);
      // Any other row would go back with the mark that it had when the sheet was made, and undo a newer one.
      plan.rows.push_back(seat.row);
      plan.marked.emplace_back(seat.row, *owner);
    }
  }
  outcome.about_the_rest = fits.about_the_rest;
  return plan;
}

RosterOutcome Roster::outcome(const std::vector<StudentRow>& students, double max_score) const {
  return plan(students, max_score).outcome;
}

FilledRoster Roster::fill(const std::vector<StudentRow>& students, double max_score,
                          const FeedbackFor& feedback_for) const {
  Plan planned = plan(students, max_score);
  for (const auto& [row, student] : planned.marked) {
    const auto& column = seating_.comment_column;
    const std::string feedback = column ? feedback_for(student) : "";
    if (!column || feedback.empty()) continue;
    planned.changes[{row, *column}] = with_feedback(grades_.cell(row, *column), feedback);
    if (const auto& format = seating_.comment_format) planned.changes[{row, format->first}] = format->second;
  }
  return {grades_.sheet.extract(planned.rows, seating_.columns, planned.changes), std::move(planned.outcome)};
}

}  // namespace grader
