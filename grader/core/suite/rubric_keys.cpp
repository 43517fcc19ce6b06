#include <fmt/format.h>

#include <cmath>

#include "suite/forms.hpp"
#include "suite/tables.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr double most_points = 1'000'000;

Form<Seconds> span_form() {
  const auto read = [](const Node& node) {
    static const RE2 span(R"((\d{1,6}(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hr|hour|d|day|w|week)s?)");
    const std::map<char, double> units{{'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86'400}, {'w', 604'800}};
    double amount = 0;
    std::string unit = "s";
    if (node.as_text() != "0" && !RE2::FullMatch(lower(trim(node.text)), span, &amount, &unit))
      node.reject(fmt::format("{} cannot be {}; write a length of time, such as 10m, 2h or 3d",
                              in_quotes(node.key), in_quotes(node.text)));
    return std::llround(amount * units.at(unit[0]));
  };
  return forms::plain<Seconds>(
      read, [](Seconds span) { return fmt::format("{}s", span); }, forms::text().schema);
}

Form<double> share_form() {
  const auto read = [](const Node& node) {
    const std::string_view text = trim(node.as_text());
    const bool is_percent = text.ends_with('%');
    const double amount =
        parse_number<double>(trim(text.substr(0, text.size() - (is_percent ? 1 : 0)))).value_or(-1);
    if (!(amount >= 0 && (is_percent ? amount <= 100 : amount < 1)))
      node.reject(fmt::format("{} cannot be {}; write a share of the mark from 0% to 100%, such as 10%",
                              in_quotes(node.key), in_quotes(text)));
    return is_percent ? amount / 100 : amount;
  };
  return forms::plain<double>(
      read, [](double share) { return share < 1 ? fmt::format("{}", share) : "100%"; }, forms::text().schema);
}

Form<LatePolicy> late_form() {
  Form<LatePolicy> form = forms::map_of<LatePolicy>({
      key<&LatePolicy::due>("due", forms::text(), "In the machine's time zone, unless it ends in an offset."),
      key<&LatePolicy::grace>("grace", span_form()),
      key<&LatePolicy::per_day>("per-day", share_form(), "The share of the mark that each day begun costs."),
      key<&LatePolicy::cutoff>("cutoff", forms::maybe(span_form()), "Later than this, the mark is 0."),
      key<&LatePolicy::attempt>("attempt",
                                forms::enumerated<LatePolicy::Choice>({"latest", "best", "latest-on-time"})),
  });
  form.read = [read = form.read](const Node& node, LatePolicy& policy, const Files& files) {
    read(node, policy, files);
    const Node* due = node.find("due");
    policy.file = *node.file;
    policy.line = due == nullptr ? node.key_line : due->key_line;
  };
  return form;
}

Form<std::vector<ManualItem>> manual_form() {
  using Items = std::vector<ManualItem>;
  const Form<ManualItem> one =
      forms::map_of<ManualItem>({key<&ManualItem::name>("name", forms::text()),
                                 key<&ManualItem::points>("points", forms::number(0, most_points))},
                                {"name", "points"});
  const auto read = [one](const Node& list, Items& items, const Files& files) {
    items.clear();
    for (const Node* item : list.as_list()) {
      ManualItem added;
      one.read(*item, added, files);
      added.name = trim(item->require("name", "style").as_text());
      if (item->require("points", "10").as_number(0, most_points) == 0 || added.name.empty() ||
          contains(added.name, "\n"))
        item->reject(
            "a manual item needs a name of one line and some points, as in {name: style, points: 10}");
      if (std::ranges::any_of(
              items, [&](const ManualItem& other) { return lower(other.name) == lower(added.name); }))
        item->reject(fmt::format("duplicate manual item {}; rename one of them", in_quotes(added.name)));
      items.push_back(added);
    }
  };
  const auto write = [one](const Items& items, const Items&, Spot spot) {
    Strings written;
    for (const ManualItem& item : items) written.push_back(one.write(item, {}, spot));
    return "[" + join(written, ", ") + "]";
  };
  return {read, write, one_or_list_schema(one.schema)};
}

}  // namespace

const Keys<Suite>& rubric_keys() {
  using namespace forms;
  static const Keys<Suite> keys{
      key<&Suite::rubric, &Rubric::total>("total", maybe(number(0, most_points)),
                                          "The cases' points are scaled to this, less the manual points."),
      key<&Suite::rubric, &Rubric::slips>(
          "slips",
          maybe(map_of<SlipPolicy>({key<&SlipPolicy::deduction>("deduct", number(0, most_points)),
                                    key<&SlipPolicy::most>("at-most", maybe(number(0, most_points)))})),
          "A case with only slips keeps its points, and each slip costs this once."),
      key<&Suite::rubric, &Rubric::manual>("manual", manual_form(), "Points that a person gives."),
      key<&Suite::rubric, &Rubric::late>("late", maybe(late_form()),
                                         "What late work costs, and which attempt counts."),
  };
  return keys;
}

}  // namespace grader
