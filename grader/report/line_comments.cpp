#include "report/line_comments.hpp"

#include <fmt/format.h>

#include "mark/items.hpp"
#include "report/page_view.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr int lines_around = 2;
constexpr std::size_t longest_line = 400;

LineComment comment_at(const Place& place, const std::string& comment, const Listing& listing) {
  const Strings lines = lines_of(listing.text);
  int first = 0;
  for (const auto& [name, size] : listing.files) {
    const auto cut = [&, size = size](int from, int to) {
      Strings some;
      for (int at = std::max(from, 1); at <= std::min(to, size) && first + at <= std::ssize(lines); ++at)
        some.push_back(shorten(lines[static_cast<std::size_t>(first + at - 1)], longest_line));
      return some;
    };
    // The page gives the name as it shows it.
    if ((name == place.file || visible(name) == place.file) && place.line <= size) {
      const InCell cell =
          listing.cells.contains(name) ? in_cell(listing.cells.at(name), place.line) : InCell{};
      return {place_words(name, place.line, cell), comment, cut(place.line - lines_around, place.line - 1),
              join(cut(place.line, place.line), ""), cut(place.line + 1, place.line + lines_around)};
    }
    first += size;
  }
  return {place_words(place.file, place.line, {}), comment};
}

}  // namespace

std::vector<LineComment> line_comments_in(const Decisions& decisions, const Strings& stale,
                                          const Listing& listing) {
  std::multimap<Place, LineComment> by_place;
  for (const auto& [item, row] : decisions) {
    const auto place = line_of_item(item);
    if (!place) continue;
    const std::string where =
        place_words(place->file, place->line, {}) + ", in another version of your program";
    by_place.emplace(*place, has(stale, item) ? LineComment{where, row.comment}
                                              : comment_at(*place, row.comment, listing));
  }
  std::vector<LineComment> comments;
  for (auto& [place, comment] : by_place) comments.push_back(std::move(comment));
  return comments;
}

std::string line_comments_html(const std::vector<LineComment>& comments) {
  View list(View::type::list);
  for (const LineComment& each : comments) {
    list.push_back(view_of({{"place", shown(each.place)},
                            {"comment", shown(each.comment)},
                            {"has_line", each.line.has_value()},
                            {"before", visible_lines(join(each.before, "\n"))},
                            {"line", visible_lines(each.line.value_or("") + " ")},
                            {"after", visible_lines(join(each.after, "\n"))}}));
  }
  return comments.empty() ? "" : render_page("line-comments.html", view_of({{"comments", list}}));
}

std::string line_comments_text(const std::vector<LineComment>& comments) {
  std::string text;
  for (const LineComment& each : comments) {
    text += fmt::format("{}{}\n    {}\n\n", visible(each.place),
                        each.line ? ": " + visible(trim(*each.line)) : "",
                        replace_all(visible_lines(each.comment), "\n", "\n    "));
  }
  return text;
}

}  // namespace grader
