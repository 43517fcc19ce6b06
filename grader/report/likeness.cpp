#include "report/likeness.hpp"

#include <fmt/format.h>

#include "report/details.hpp"
#include "report/upload.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

const std::string& name_of_program(std::size_t program, const Resemblances& likeness,
                                   const LikenessNames& names) {
  return program < likeness.class_size ? names.students[program] : likeness.older.at(program).name;
}

Strings names_of_programs(const std::vector<std::size_t>& programs, const Resemblances& likeness,
                          const LikenessNames& names) {
  Strings members;
  for (const std::size_t member : programs) members.push_back(name_of_program(member, likeness, names));
  return members;
}

Strings evidence_of(const SimilarPair& pair, const LikenessNames& names) {
  Strings sentences;
  for (const SharedFault& fault : pair.faults) {
    const std::string rarity = fault.others == 0 ? "Nobody else does."
                                                 : fmt::format("So {} {}.", fault.others == 1 ? "does" : "do",
                                                               plural(fault.others, "other student"));
    sentences.push_back(fault.cases.empty()
                            ? fmt::format("Both make one mistake: {}{} {}", fault.mistake,
                                          fault.mistake.ends_with('.') ? "" : ".", rarity)
                            : fmt::format("Both print the same wrong output in {} {}. {}",
                                          fault.cases.size() == 1
                                              ? "the case"
                                              : plural(fault.cases.size(), "case") + ", such as",
                                          in_quotes(names.cases.at(fault.cases.front())), rarity));
  }
  return sentences;
}

std::string end_of_ordinary_text(const Resemblances& likeness) {
  return fmt::format("Up to {:.0f}%, likeness is ordinary in this class.", 100 * likeness.ordinary);
}

}  // namespace

std::string word_partly_compared(const Resemblances& likeness, const LikenessNames& names) {
  if (likeness.partly_compared.empty()) return "";
  return fmt::format("Too long, or not all readable, so not compared in full for copying: {}.\n",
                     some_of(names_of_programs(likeness.partly_compared, likeness, names), SIZE_MAX));
}

std::string likeness_text(const Resemblances& likeness, const LikenessNames& names) {
  if (likeness.pairs.empty())
    return "No two programs have anything in common.\n" + word_partly_compared(likeness, names);
  const auto line_of = [&](const SimilarPair& pair) {
    return fmt::format("{:3.0f}%  {}  {}\n", 100 * pair.score,
                       visible(name_of_program(pair.a, likeness, names)),
                       visible(name_of_program(pair.b, likeness, names)));
  };
  std::string text;
  std::string ordinary;
  for (const std::size_t i : likeness.pairs_to_show())
    (likeness.pairs[i].score > likeness.ordinary ? text : ordinary) += line_of(likeness.pairs[i]);
  for (const auto& cluster : likeness.clusters)
    text += fmt::format("A cluster of {}: {}\n", cluster.size(),
                        visible(join(names_of_programs(cluster, likeness, names), ", ")));
  const std::size_t unusual = likeness.count_unusual();
  const auto unlisted = unusual - static_cast<std::size_t>(std::ranges::count_if(
                                      likeness.pairs_to_show(), [&](std::size_t i) { return i < unusual; }));
  if (unlisted > 0)
    text += fmt::format("`--format json` has {} above the ordinary.\n", plural(unlisted, "more pair"));
  return text + (unusual == 0 ? "No pair stands out. " : "") + end_of_ordinary_text(likeness) + "\n" +
         ordinary + word_partly_compared(likeness, names) +
         "A score is a reason to look, not proof. The page of `grader batch` shows the pairs side by side.\n";
}

Json likeness_json(const Resemblances& likeness, const LikenessNames& names) {
  Json pairs = Json::array();
  for (const SimilarPair& pair : likeness.pairs) {
    pairs.push_back({{"a", json_text(name_of_program(pair.a, likeness, names))},
                     {"b", json_text(name_of_program(pair.b, likeness, names))},
                     {"score", pair.score}});
    if (pair.b >= likeness.class_size) pairs.back()["against"] = true;
    if (!pair.faults.empty()) pairs.back()["evidence"] = json_texts(evidence_of(pair, names));
  }
  Json clusters = Json::array();
  for (const auto& cluster : likeness.clusters)
    clusters.push_back(json_texts(names_of_programs(cluster, likeness, names)));
  return {{"pairs", pairs},
          {"ordinary", likeness.ordinary},
          {"clusters", clusters},
          {"partly_compared", json_texts(names_of_programs(likeness.partly_compared, likeness, names))}};
}

Json likeness_data(const Resemblances& likeness, const LikenessNames& names) {
  const auto side = [&](std::size_t program, const std::vector<int>& lines) {
    if (program < likeness.class_size) return Json{{"student", program}, {"lines", lines}};
    const OlderProgram& older = likeness.older.at(program);
    return Json{{"older", visible(older.name)}, {"source", source_json(older.listing)}, {"lines", lines}};
  };
  Json listed = Json::array();
  for (const std::size_t i : likeness.pairs_to_show()) {
    const SimilarPair& pair = likeness.pairs[i];
    const auto cluster = pair.score > likeness.ordinary ? likeness.cluster_of(pair) : std::nullopt;
    listed.push_back({{"score", pair.score},
                      {"isOrdinary", pair.score <= likeness.ordinary},
                      {"cluster", cluster ? Json(*cluster) : Json()},
                      {"evidence", json_texts(evidence_of(pair, names))},
                      {"sides", {side(pair.a, pair.lines_of_a), side(pair.b, pair.lines_of_b)}}});
  }
  Json clusters = Json::array();
  for (const auto& cluster : likeness.clusters)
    clusters.push_back(json_texts(names_of_programs(cluster, likeness, names)));
  return {{"listed", listed},
          {"others", likeness.pairs.size() - listed.size()},
          {"ordinary",
           json_text(trim(end_of_ordinary_text(likeness) + " " + word_partly_compared(likeness, names)))},
          {"clusters", clusters}};
}

}  // namespace grader
