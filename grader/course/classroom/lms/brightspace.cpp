#include <fmt/format.h>
#include <re2/re2.h>

#include <map>
#include <set>

#include "classroom/lms/lms.hpp"
#include "os/local_time.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// "Mar 4, 2025 905 PM" becomes "2025-03-04 21:05:00", which sorts. Other languages' dates are left as they
// are.
void date_attempt(Claim& claim) {
  static const RE2 without_colon(R"((?i)(.*\d{4}.*?) (\d\d?)[_.:]?(\d\d) ?([ap]m)?)");
  std::string date;
  std::string hour;
  std::string minute;
  std::string half;
  if (!RE2::FullMatch(without_variants(claim.attempt), without_colon, &date, &hour, &minute, &half)) return;
  claim.handed_in =
      time_in(fmt::format("{} {}:{}:00 {}", replace_all(date, "Sept ", "Sep "), hour, minute, half));
  if (claim.handed_in) claim.attempt = local_time_text(*claim.handed_in);
}

// "40211-7731 - Ada Lee - Mar 4, 2025 905 PM", and then "/" or " - " before the file's name.
std::optional<Claim> brightspace_claim(const std::string& name) {
  static const RE2 pattern(
      R"((?s)((\d+)-(\d+) - ([^/]+?) - ((?:[^/ ]| [^/-])*? ?\b20\d\d\D[^/]*?))(?:/| - )(.*))");
  Claim claim;
  if (!RE2::FullMatch(name, pattern, &claim.return_address, &claim.student, &claim.assignment,
                      &claim.full_name, &claim.attempt, &claim.file))
    return std::nullopt;
  claim.return_address += '/';
  claim.full_name = join(words_of(claim.full_name), " ");
  date_attempt(claim);
  return claim;
}

void settle_brightspace(Claims& claims, const Entries& all) {
  std::map<std::pair<std::string, std::string>, std::set<std::string>> attempts;
  std::set<std::string> undated;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    auto& claim = claims[i];
    if (claim) attempts[{claim->student, claim->assignment}].insert(claim->attempt);
    if (claim && !claim->handed_in) undated.insert(claim->student);
    if (!claim && base_name(all.names[i]) == "index.html") claim = Claim{.kind = Claim::Kind::receipt};
  }
  for (auto& claim : claims) {
    if (claim && undated.contains(claim->student) && attempts[{claim->student, claim->assignment}].size() > 1)
      claim->doubt =
          "The dates of these attempts are not in English, so the latest is not known. Leave only the "
          "one that counts, or download them with Brightspace set to English.";
  }
}

// "Lab 2 Points Grade <Numeric MaxPoints:20 Weight:10>"
TitledColumns brightspace_grade_columns(const GradeSheet& grades) {
  static const RE2 points(R"((?is)(.*) Points Grade *(?:<.*>)?)", RE2::Latin1);
  return grades.columns_matching(points);
}

std::optional<std::size_t> brightspace_key_column(const GradeSheet& grades, bool /*by_shape*/) {
  if (const auto id = grades.column_called({"orgdefinedid"}); id && !grades.column_called({"username"}))
    return id;
  const bool is_its_own = grades.column_called({"end-of-line indicator", "orgdefinedid"}) ||
                          !brightspace_grade_columns(grades).empty();
  return is_its_own ? grades.column_called({"username"}) : std::nullopt;
}

Seating brightspace_seating(const GradeSheet& grades) {
  static const RE2 maximum(R"((?i)<(\w*).*\bMaxPoints: ?(\d[\d.,]*))", RE2::Latin1);
  static const RE2 no_number(R"((?i) (?:Grade Symbol|Text Grade|Weighted Grade|Scheme Symbol)\b)",
                             RE2::Latin1);
  const auto column = [&](std::string_view title) {
    return grades.column_called({title}).value_or(SIZE_MAX);
  };
  const std::string header = grades.header().at(grades.grade_column);
  std::string kind;
  std::string points;
  RE2::PartialMatch(header, maximum, &kind, &points);
  Seating seating{.decimal_comma = grades.uses_decimal_comma()};
  if (lower(kind) == "passfail" || RE2::PartialMatch(header, no_number))
    seating.refusal = "this column takes no points; export a Numeric item, with Points Grade ticked";
  for (const std::size_t each :
       {column("orgdefinedid"), column("username"), grades.grade_column, column("end-of-line indicator")}) {
    if (each != SIZE_MAX) seating.columns.push_back(each);
  }
  const auto out_of = grades.grouped_number(points);
  for (const std::size_t row : grades.keyed_rows()) {
    const auto key = [&](std::size_t place) {
      const std::string cell = grades.cell(row, place);
      return cell.substr(cell.starts_with('#') ? 1 : 0);
    };
    const std::string name =
        grades.cell(row, column("first name")) + " " + grades.cell(row, column("last name"));
    seating.seats.push_back(
        {row,
         {key(grades.key_column), key(column("orgdefinedid"))},
         std::string(trim(name)),
         out_of,
         lower(grades.cell(row, grades.grade_column)) == "exempt" ? Seat::Hold::excused : Seat::Hold::none});
  }
  return seating;
}

// One way to read "alee7 Ada Lee" or "Ada Lee 900001".
struct KeyedName {
  std::string key;
  Strings name;
};

// A name such as "Lee" may be somebody else's user name, so a key has a digit, or lacks the others' capitals.
std::vector<KeyedName> keyed_names(const std::string& full_name) {
  const Strings words = words_of(full_name);
  const bool has_capitals = folded(full_name) != without_variants(full_name);
  std::vector<KeyedName> readings;
  for (std::size_t i = 0; i < words.size(); i += std::max<std::size_t>(1, words.size() - 1)) {
    std::string key = words[i];
    std::erase_if(key, [](char c) { return has(std::string_view("(),#"), c); });
    const bool is_small = (has_capitals || words.size() == 1) && is_letter(key[0]) && lower(key) == key;
    // As in "Group 12".
    const bool is_a_count = key.size() < 4 && std::ranges::all_of(key, is_digit);
    if (is_a_count || (!is_small && std::ranges::none_of(key, is_digit))) continue;
    Strings rest = words;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    readings.push_back({folded(key), words_of_name(join(rest, " "))});
  }
  return readings;
}

// Where a site puts first names first, "Wei Li" is not Li Wei.
void keep_to_the_usual_order(const std::vector<Seat>& seats, const Handins& handins, Fits& fits) {
  const auto is_in_order = [&](std::size_t handin, std::size_t seat) {
    return seats[seat].name.empty() ||
           contains(letters_and_digits(handins[handin]->full_name), letters_and_digits(seats[seat].name));
  };
  int lead = 0;
  for (std::size_t i = 0; i < handins.size(); ++i) {
    if (fits.of[i].seats.size() == 1) lead += is_in_order(i, fits.of[i].seats.front()) ? 1 : -1;
  }
  for (std::size_t i = 0; lead >= 0 && i < handins.size(); ++i) {
    RowFit& fit = fits.of[i];
    const bool is_by_name = fit.seats.size() == 1 && words_of_name(handins[i]->full_name) ==
                                                         words_of_name(seats[fit.seats.front()].name);
    if (is_by_name && !is_in_order(i, fit.seats.front()))
      fit.doubt = "the only row that fits has the names the other way round; enter the mark by hand";
  }
}

// The download's own number for a student is in no sheet.
Fits brightspace_fits(const GradeSheet& /*grades*/, const std::vector<Seat>& seats, const Handins& handins) {
  std::map<Strings, std::vector<std::size_t>> by_name;
  std::map<std::string, std::set<std::size_t>> by_key;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    if (!seats[i].name.empty()) by_name[words_of_name(seats[i].name)].push_back(i);
    for (const std::string& key : seats[i].keys) {
      if (!key.empty()) by_key[folded(key)].insert(i);
    }
  }
  Fits fits{std::vector<RowFit>(handins.size())};
  bool has_keys_of_the_sheet = false;
  for (std::size_t i = 0; i < handins.size(); ++i) {
    for (const auto& [key, name] : keyed_names(handins[i]->full_name)) {
      for (const std::size_t seat : by_key[key]) {
        const auto is_listed = [listed = words_of_name(seats[seat].name)](const std::string& word) {
          return has(listed, word);
        };
        if (name.empty() || seats[seat].name.empty() || std::ranges::any_of(name, is_listed))
          fits.of[i].seats.push_back(seat);
      }
    }
    has_keys_of_the_sheet = has_keys_of_the_sheet || !fits.of[i].seats.empty();
  }
  for (std::size_t i = 0; i < handins.size(); ++i) {
    RowFit& fit = fits.of[i];
    if (fit.seats.empty()) fit.seats = by_name[words_of_name(handins[i]->full_name)];
    if (!fit.seats.empty() || has_keys_of_the_sheet) continue;
    for (const KeyedName& reading : keyed_names(handins[i]->full_name)) {
      if (!by_name[reading.name].empty())
        fit = {by_name[reading.name], false,
               "the name fits a row, but the ID beside it does not; export the sheet with both Username and "
               "OrgDefinedId"};
    }
    if (fit.doubt.empty())
      fit.doubt = "no row of the sheet has this name; if they are in the class, enter the mark by hand";
    if (seats.empty() || seats.front().name.empty())
      fit.doubt =
          "the download has names and the sheet's rows have none; export it with Last Name and First Name";
  }
  keep_to_the_usual_order(seats, handins, fits);
  return fits;
}

}  // namespace

Lms brightspace() {
  return {.name = "brightspace",
          .title = "Brightspace",
          .claim_of = brightspace_claim,
          .settle = settle_brightspace,
          .attempts_add_up = true,
          .key_column = brightspace_key_column,
          .grade_columns = brightspace_grade_columns,
          .seating = brightspace_seating,
          .fits = brightspace_fits,
          .feedback_archive = {{"feedback.html", "Add Feedback Files"}},
          .for_times = "download them with Brightspace set to English"};
}

}  // namespace grader
