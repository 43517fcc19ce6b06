#include "report/case_list.hpp"

#include <fmt/format.h>

#include "report/case_account.hpp"
#include "report/page_view.hpp"
#include "report/pages.hpp"
#include "report/wording.hpp"

namespace grader {
namespace {

constexpr std::size_t room_for_dialogues = 192 * kilobyte;
// Cases with nothing but slips are much alike, and the mistake itself shows one.
constexpr std::size_t room_for_slips = 32 * kilobyte;

// The fold of a page that a case is listed in.
enum class Heading { failed, undecided, kept, passed };

struct Line {
  const Case* wanted = nullptr;
  Verdict verdict = Verdict::not_run;
  bool is_undecided = false;
};

std::string points_words(std::optional<double> score, double worth) {
  return score ? fmt::format("{} / {}", number_text(*score), number_text(worth))
               : "worth " + number_text(worth);
}

Heading heading_of(const Line& line, const CasePoints& points) {
  if (line.verdict == Verdict::pass) return Heading::passed;
  if (line.is_undecided) return Heading::undecided;
  return points.score > 0 && points.score > line.wanted->worth() - 1e-9 ? Heading::kept : Heading::failed;
}

View line_view(const Line& line, const ListedCase& listed, const CasePoints& points, Heading heading) {
  constexpr std::array<std::pair<const char*, const char*>, 4> signs{
      {{"✗", "bad"}, {"?", "quiet"}, {"≈", "quiet"}, {"✓", "good"}}};
  const auto [sign, colour] = signs.at(static_cast<std::size_t>(heading));
  View others(View::type::list);
  for (std::size_t i = 1; i < listed.faults.size(); ++i) others.push_back(prose(listed.faults[i].message));
  return view_of({{"sign", sign},
                  {"colour", colour},
                  {"name", shown(line.wanted->name)},
                  {"points", points_words(points.score, line.wanted->worth())},
                  {"summary", prose(listed.faults.empty() ? "" : listed.faults.front().message)},
                  {"reason", shown(heading == Heading::kept ? "" : points.reason)},
                  {"has_words", !listed.faults.empty() || !points.reason.empty()},
                  {"opens", listed.faults.size() > 1 || !listed.html.empty()},
                  {"others", others},
                  {"body", listed.html}});
}

std::string word_hidden(const std::vector<Line>& lines, const Marks& marks) {
  std::size_t all = 0;
  std::size_t passed = 0;
  std::size_t undecided = 0;
  double score = 0;
  double worth = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].wanted->hidden) continue;
    ++all;
    passed += lines[i].verdict == Verdict::pass ? 1U : 0U;
    undecided += lines[i].is_undecided ? 1U : 0U;
    if (const auto earned = points_for(*lines[i].wanted, i, marks, lines[i].is_undecided).score) {
      score += *earned;
      worth += lines[i].wanted->worth();
    }
  }
  Strings parts;
  if (all > undecided) parts.push_back(fmt::format("{} of {} passed", passed, all - undecided));
  if (undecided > 0)
    parts.push_back(fmt::format("{} {}{} no verdict", undecided, all > undecided ? "more " : "",
                                undecided == 1 ? "has" : "have"));
  const std::string earned =
      worth > 0 ? fmt::format(" Points: {} / {}.", number_text(score), number_text(worth)) : "";
  return all == 0 ? "" : join(parts, ", and ") + "." + earned;
}

std::string list_html(const CaseList& list, const std::vector<Line>& lines, const Marks& marks) {
  if (list.empty() || list.size() != lines.size()) return "";
  std::array<std::string, 4> html;
  std::array<std::size_t, 4> counts{};
  Strings reasons_kept;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].wanted->hidden) continue;
    const CasePoints points = points_for(*lines[i].wanted, i, marks, lines[i].is_undecided);
    const Heading heading = heading_of(lines[i], points);
    if (heading == Heading::kept && !has(reasons_kept, points.reason)) reasons_kept.push_back(points.reason);
    const auto place = static_cast<std::size_t>(heading);
    html.at(place) += render_page("case.html", line_view(lines[i], list[i], points, heading));
    ++counts.at(place);
  }
  const auto fold = [&](Heading heading, const char* one, const char* many) {
    const std::size_t count = counts.at(static_cast<std::size_t>(heading));
    if (count == 0) return View(false);
    return view_of({{"title", plural(count, "case") + " " + (count == 1 ? one : many)},
                    {"lines", html.at(static_cast<std::size_t>(heading))}});
  };
  const auto left_out = static_cast<std::size_t>(std::ranges::count_if(list, &ListedCase::is_left_out));
  return render_page("cases.html",
                     view_of({{"failed", html.front()},
                              {"undecided", fold(Heading::undecided, "has no verdict", "have no verdict")},
                              {"kept", fold(Heading::kept, "does not pass, but keeps its points",
                                            "do not pass, but keep their points")},
                              {"why_kept", shown(join(reasons_kept, " "))},
                              {"passed", fold(Heading::passed, "passed", "passed")},
                              {"hidden", shown(word_hidden(lines, marks))},
                              {"left_out", shown(left_out == 0 ? "" : plural(left_out, "case"))}}));
}

}  // namespace

CaseList case_list_of(const Result& for_student) {
  if (!for_student.built && !for_student.was_any_case_run()) return {};
  CaseList list(for_student.cases.size());
  Room for_slips{room_for_slips};
  Room for_the_rest{room_for_dialogues};
  std::string last_doubt;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const CaseStory& story = for_student.cases[i];
    if (story.passed() || story.wanted.hidden) continue;
    const std::vector<CaseFault> told = faults_to_tell(for_student, i);
    if (has_no_verdict(for_student, i)) {
      const auto own = for_student.doubts_for_student.find(story.wanted.name);
      const std::string& doubt = own == for_student.doubts_for_student.end() ? story.doubt : own->second;
      if (doubt != std::exchange(last_doubt, doubt)) list[i].faults = {{"", doubt}};
    } else {
      for (const CaseFault& each : told) list[i].faults.push_back({each.item, word(*each.fault).message});
      if (told.empty()) list[i].faults = {{"", summary_of(story)}};
    }
    Room& room = has(for_student.grounds.cosmetic, i) ? for_slips : for_the_rest;
    list[i].is_left_out = room.is_spent();
    if (!room.is_spent())
      list[i].html =
          dialogues_html(story, faults_to_mark(told), room, told.empty() ? nullptr : told.front().source);
  }
  return list;
}

Json case_list_json(const CaseList& list) {
  Json json = Json::array();
  for (const ListedCase& each : list) {
    Json faults = Json::array();
    for (const auto& [item, message] : each.faults) faults.push_back(Json::array({item, message}));
    json.push_back(Json::array({std::move(faults), each.html, each.is_left_out}));
  }
  return json;
}

CaseList case_list_from(const Json& json) {
  CaseList list;
  for (const Json& each : json) {
    ListedCase& listed = list.emplace_back(ListedCase{.html = each.at(1), .is_left_out = each.at(2)});
    for (const Json& fault : each.at(0)) listed.faults.push_back({fault.at(0), fault.at(1)});
  }
  return list;
}

std::string case_list_html(CaseList list, const Suite& suite, const Grounds& grounds, const Marks& marks,
                           const Decisions& decisions) {
  std::vector<Line> lines;
  for (std::size_t i = 0; i < suite.cases.size(); ++i)
    lines.push_back({&suite.cases[i], grounds.verdicts.at(i), has(grounds.undecided, i)});
  for (ListedCase& each : list)
    std::stable_partition(each.faults.begin(), each.faults.end(), [&](const ListedFault& fault) {
      return decision_on(decisions, fault.item) == nullptr;
    });
  return list_html(list, lines, marks);
}

std::string case_list_html(const Result& for_student) {
  std::vector<Line> lines;
  for (std::size_t i = 0; i < for_student.cases.size(); ++i)
    lines.push_back(
        {&for_student.cases[i].wanted, for_student.cases[i].verdict, has_no_verdict(for_student, i)});
  return list_html(case_list_of(for_student), lines, for_student.marks);
}

}  // namespace grader
