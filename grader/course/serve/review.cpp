#include "serve/review.hpp"

#include "classroom/adjustment_sheet.hpp"
#include "classroom/adjustments.hpp"
#include "classroom/feedback_archive.hpp"
#include "classroom/publish.hpp"
#include "report/overview.hpp"
#include "report/pages.hpp"
#include "serve/decisions.hpp"
#include "text/unicode.hpp"

namespace grader {

// The class with every decision so far, which may be ahead of the folder's pages.
struct Review::View {
  Holdings holdings;
  std::string bytes;
  // While the file has a fault, these are as they were before it.
  Adjustments adjustments;
  MarkedClass marked;
  Strings sheets;
  std::size_t version = 1;
  // JSON for the page.
  std::string desk;
  std::string suite;
  std::string students;

  [[nodiscard]] const Markbook& book() const { return holdings.graded->book; }
  [[nodiscard]] StudentReports reports(std::size_t student) const {
    const MarkedStudent& each = marked.students[student];
    return reports_on(each, book().writeup(student, each.mark.attempt), book().manifest().suite);
  }
  [[nodiscard]] std::string whole() const {
    return fmt::format(R"({{"desk":{},"suite":{},"class":{}}})", desk, suite, students);
  }
};

Review::Review(Keeper& keeper, std::string reviewer)
    : keeper_(keeper), reviewer_(std::move(reviewer)), file_(keeper.folder() / adjustments_file) {
  current();
}

std::shared_ptr<const Review::View> Review::current() { return view_of(keeper_.holdings()); }

std::shared_ptr<const Review::View> Review::view_of(const Holdings& holdings) {
  const std::scoped_lock lock(mutex_);
  View view{holdings, adjustments_in(keeper_.folder())};
  if (view_ && view_->bytes == view.bytes && view_->holdings.graded == holdings.graded &&
      view_->holdings.notices == holdings.notices)
    return view_;
  try {
    view.adjustments = view.book().checked(view.bytes, file_, holdings.published.get());
  } catch (const Error&) {
    // The keeper's notice tells of it.
    if (!view_) throw;
    view.adjustments = view_->adjustments;
  }
  view.marked = view.book().marked(view.adjustments, holdings.published.get());
  ClassResults& results = view.marked.results;
  view.sheets = {"grades.csv"};
  if (const auto& roster = holdings.graded->roster) {
    results.roster = roster->outcome(results.rows, results.max_score);
    view.sheets.push_back(results.roster->file);
  }
  if (const auto feedback = plan_feedback_archive(results); feedback && feedback->students > 0)
    view.sheets.push_back(feedback->file);
  view.version = view_ ? view_->version + 1 : 1;
  view.desk = Json{{"version", view.version},
                   {"by", json_text(reviewer_)},
                   {"notices", json_texts(holdings.notices)},
                   {"sheets", json_texts(view.sheets)}}
                  .dump();
  view.suite = suite_data(view.book().manifest().suite).dump();
  view.students = class_data(results, view.adjustments.rows).dump();
  return view_ = std::make_shared<const View>(std::move(view));
}

std::string Review::overview() {
  const auto view = current();
  return overview_start(view->marked.results.suite, true) + overview_block("desk", view->desk) +
         overview_block("suite", view->suite) + overview_block("class", view->students) + overview_end();
}

std::optional<std::string> Review::class_since(std::string_view version) {
  const auto view = current();
  return version == std::to_string(view->version) ? std::nullopt : std::optional(view->whole());
}

std::optional<std::string> Review::student(const std::string& id) {
  const auto view = current();
  for (std::size_t i = 0; i < view->book().handins().size(); ++i) {
    if (valid_utf8(view->book().handins()[i].student) == id) return view->reports(i).details.dump();
  }
  return std::nullopt;
}

std::optional<std::string> Review::feedback(const std::string& page) {
  const auto view = current();
  for (std::size_t i = 0; i < view->book().handins().size(); ++i) {
    if (feedback_name(view->book().handins()[i].student) == page) return view->reports(i).feedback;
  }
  return std::nullopt;
}

std::optional<std::string> Review::sheet(const std::string& name) {
  if (!has(current()->sheets, name)) return std::nullopt;
  if (const auto hindrance = keeper_.publish_changes()) throw Conflict(*hindrance);
  return read_file(keeper_.folder() / name);
}

std::string Review::with_rows_of(const Json& request, const View& view) const {
  return AdjustmentSheet(view.bytes, file_)
      .with_rows(rows_in(request, view.book().manifest(), view.adjustments, view.marked, reviewer_));
}

std::string Review::preview(const Json& request) {
  const auto view = current();
  const std::string bytes = with_rows_of(request, *view);
  Json scores = Json::array();
  for (const auto& score :
       view->book().scores(view->book().checked(bytes, file_, view->holdings.published.get())))
    scores.push_back(score ? json_number(*score) : Json());
  return Json{{"scores", scores}}.dump();
}

std::string Review::decide(const Json& request) {
  const Holdings holdings = keeper_.holdings();
  const std::scoped_lock one_thread(deciding_);
  const Fd one_process = wait_for_lock(keeper_.folder());
  const auto view = view_of(holdings);
  const std::string bytes = with_rows_of(request, *view);
  static_cast<void>(view->book().checked(bytes, file_, holdings.published.get()));
  if (bytes != view->bytes) write_durably(file_, bytes, Mode::guarded);
  return view_of(holdings)->whole();
}

void Review::take_items_of(const fs::path& other) {
  const auto view = current();
  decide(request_for_items_of(other, view->book().manifest(), view->adjustments));
}

}  // namespace grader
