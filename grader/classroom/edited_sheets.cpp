#include "classroom/edited_sheets.hpp"

#include <cmath>

#include "classroom/lms/lms.hpp"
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

std::optional<EditedSheet> replace_sheet(const fs::path& path, const std::string& bytes,
                                         const Manifest* earlier) {
  const auto there = read_if_present(path);
  if (there == bytes) return std::nullopt;
  std::optional<EditedSheet> edited;
  if (there && earlier != nullptr) {
    const std::string name = path.filename();
    const Strings changes = name == "grades.csv" ? changed_scores(*there, *earlier) : Strings{};
    const auto written = earlier->sheets.find(name);
    // Format 1 kept no digests. Its sheets were written just before results.json.
    std::error_code ignored;
    const bool is_newer =
        fs::last_write_time(path) >
        fs::last_write_time(path.parent_path() / "results.json", ignored) + std::chrono::seconds(10);
    if (written != earlier->sheets.end() ? written->second != digest_of(*there)
                                         : !changes.empty() || is_newer) {
      fs::path aside;
      for (int number = 1; aside.empty() || fs::exists(aside); ++number)
        aside = path.parent_path() /
                fmt::format("{}.edited-{}{}", path.stem().native(), number, path.extension().native());
      fs::copy_file(path, aside);
      edited = {name, aside.filename(), changes};
    }
  }
  write_atomically(path, bytes);
  return edited;
}

}  // namespace grader
