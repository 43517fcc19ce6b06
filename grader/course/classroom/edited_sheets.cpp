#include "classroom/edited_sheets.hpp"

#include <cmath>

#include "classroom/lms/grade_sheet.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// The scores in a grades.csv that are not those that were published.
Strings changed_scores(const std::string& bytes, const Manifest& earlier) {
  Strings changes;
  try {
    const GradeSheet grades{Sheet(bytes, "")};
    const auto& rows = grades.sheet.rows();
    const auto student = rows.empty() ? std::nullopt : grades.column_called({"student"});
    const auto score = rows.empty() ? std::nullopt : grades.column_called({"score"});
    for (std::size_t i = 1; student && score && i < rows.size(); ++i) {
      const auto known = earlier.standings.find(rows[i].at(*student));
      const double written = number_in_cell(rows[i].at(*score)).value_or(-1);
      if (known != earlier.standings.end() &&
          std::abs(known->second.final_score().value_or(-1) - written) > 0.005)
        changes.push_back(fmt::format("{}: {}", known->first, rows[i].at(*score)));
    }
  } catch (const Error&) {
    changes.emplace_back("it can no longer be read");
  }
  return changes;
}

}  // namespace

fs::path name_aside(const fs::path& path, std::string_view why) {
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number)
    aside = path.parent_path() /
            fmt::format("{}.{}-{}{}", path.stem().native(), why, number, path.extension().native());
  return aside;
}

std::optional<EditedSheet> replace_sheet(const ResultsFolder& folder, const std::string& name,
                                         const std::string& bytes, const Manifest* earlier) {
  const fs::path path = folder.path() / name;
  const auto there = read_if_present(path);
  const auto ours = folder.versions_of(name);
  std::optional<EditedSheet> edited;
  if (there && there != bytes && !has(ours.value_or(Strings{}), digest_of(*there))) {
    const Strings changes =
        name == "grades.csv" && earlier != nullptr ? changed_scores(*there, *earlier) : Strings{};
    // Where there is no digest to go by: our sheets are written just before results.json.
    std::error_code ignored;
    const bool is_newer =
        fs::last_write_time(path) >
        fs::last_write_time(folder.path() / "results.json", ignored) + std::chrono::seconds(10);
    if (ours || earlier == nullptr || !changes.empty() || is_newer) {
      const fs::path aside = name_aside(path, "edited");
      write_atomically(aside, *there, Mode::guarded);
      edited = {name, aside.filename(), changes};
    }
  }
  folder.save_versions(name, {digest_of(bytes), digest_of(there.value_or(""))});
  if (there != bytes) write_atomically(path, bytes, Mode::guarded);
  return edited;
}

}  // namespace grader
