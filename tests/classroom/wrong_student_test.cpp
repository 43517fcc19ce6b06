// Whatever is done to a download and its sheet, a mark goes to its own student or to nobody.

#include <fmt/format.h>

#include <random>

#include "support/upload.hpp"

namespace grader::test {
namespace {

struct Pupil {
  std::string first;
  std::string last;
  std::string user;
  int id = 0;
  // No two have the same, so a mark tells whose it is.
  int score = 0;
};

// Each is a format, of the members of a Pupil in their order, and then the next pupil's ID.
struct Forms {
  std::string entry;
  Strings head;
  std::string row;
  std::size_t key_column = 0;
  std::size_t mark_column = 0;
};

const std::map<std::string, Forms>& forms_by_lms() {
  static const std::map<std::string, Forms> forms{
      {"blackboard",
       {"Lab 2_{2}_attempt_2025-03-04-21-05-09_",
        {"Last Name,First Name,Username,Lab 2 [Total Pts: 100 Score] |48"},
        "{1},{0},{2},",
        2,
        3}},
      {"canvas",
       {"someone_{3}_{4}_",
        {"Student,ID,Section,Lab 2 (7)", "    Points Possible,,,100"},
        "{0} {1},{3},A,",
        1,
        3}},
      {"moodle",
       {"{0} {1}_{3}_assignsubmission_file/",
        {"Identifier,Full name,Grade,Maximum Grade"},
        "Participant {3},{0} {1},,100",
        0,
        2}},
      {"brightspace",
       {"{3}-7731 - {0} {1} - Mar 4, 2025 905 PM/",
        {"Username,Last Name,First Name,Lab 2 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator"},
        "#{2},{1},{0},,#",
        0,
        1}}};
  return forms;
}

class Mischief {
 public:
  Mischief(Forms forms, unsigned seed) : forms_(std::move(forms)), chance_(seed) {
    const Strings names{"Ada", "Bo", "Example", "Sample", "Mock-Up", "Zoë"};
    for (int i = 0; i < 8; ++i) {
      const std::string first = any_of(names);
      pupils_.push_back(
          {first, any_of(names),
           fmt::format("{}{}{}", lower(first.substr(0, 1)), any_of({"", "_", "_x_"}), 1 + 10 * i),
           4000 + 37 * i, 11 + i});
    }
  }

  FileSet download() {
    FileSet entries;
    for (const Pupil& each : pupils_) {
      std::string name = written(forms_.entry, each) +
                         any_of({"lab.c", "2_lab.c", "4037_lab.c", "a - b.c", "lab-1.c", "Bo Sample.c"});
      if (one_in(12)) name.erase(0, 1 + chance_() % 3);
      // Of two with one name, a lone row and a lone download could not be told from a match.
      if (!one_in(6) || has_a_namesake(each)) entries[name] = scoring(each.score);
    }
    return entries;
  }

  std::string sheet() {
    Strings rows(forms_.head.begin() + 1, forms_.head.end());
    for (const Pupil& each : pupils_) {
      std::string row = written(forms_.row, each);
      if (one_in(5))
        std::ranges::transform(row, row.begin(),
                               [](char c) { return is_letter(c) ? static_cast<char>(c & ~0x20) : c; });
      if (one_in(10)) rows.push_back(row);
      if (!one_in(8) || has_a_namesake(each)) rows.push_back(row);
      if (one_in(10)) rows.emplace_back(",,,");
    }
    std::ranges::shuffle(rows, chance_);
    const std::string text =
        any_of({"", "Spring marks\n\n"}) + forms_.head.front() + "\n" + join(rows, "\n") + "\n";
    return replace_all(replace_all(text, ",", any_of({",", ";", "\t"})), "\n", any_of({"\n", "\r\n"}));
  }

  // It returns how many there are.
  [[nodiscard]] int check_marks(const std::string& upload) const {
    int marks = 0;
    const Sheet sent(upload, "upload");
    for (const Sheet::Row& row : sent.rows()) {
      const auto mark = number_in_cell(row.at(forms_.mark_column));
      if (!mark || mark == 100) continue;
      const Pupil& owner = pupils_.at(static_cast<std::size_t>(*mark) - 11);
      EXPECT_EQ(lower(row.at(forms_.key_column)),
                lower(split(written(forms_.row, owner), ',').at(forms_.key_column)))
          << upload;
      ++marks;
    }
    return marks;
  }

 private:
  static std::string written(const std::string& form, const Pupil& pupil) {
    return fmt::format(fmt::runtime(form), pupil.first, pupil.last, pupil.user, pupil.id, pupil.id + 37);
  }
  bool one_in(unsigned count) { return chance_() % count == 0; }
  std::string any_of(const Strings& choices) { return choices[chance_() % choices.size()]; }
  [[nodiscard]] bool has_a_namesake(const Pupil& pupil) const {
    return std::ranges::count_if(pupils_, [&](const Pupil& each) {
             return std::minmax(each.first, each.last) == std::minmax(pupil.first, pupil.last);
           }) > 1;
  }

  Forms forms_;
  std::mt19937 chance_;
  std::vector<Pupil> pupils_;
};

TEST(Uploads, NeverGiveAMarkToTheWrongStudent) {
  constexpr unsigned rounds = 100;
  for (const auto& [lms, forms] : forms_by_lms()) {
    int marks = 0;
    for (unsigned seed = 0; seed < rounds; ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", lms, seed));
      Mischief mischief(forms, seed);
      const FileSet download = mischief.download();
      complaint_of([&] { marks += mischief.check_marks(upload_from(download, mischief.sheet()).sheet); });
    }
    // Filling in nothing would also be safe.
    EXPECT_GT(marks, 3 * rounds) << lms;
  }
}

}  // namespace
}  // namespace grader::test
