#include <fmt/format.h>

#include "suite/import/kattis_package.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

bool has_legacy_scores(const Node& settings) {
  return settings.find("accept_score") != nullptr || settings.find("grader_flags") != nullptr;
}

// "secret/easy" for "secret/easy/big/1". Only a folder with settings is a group, bar in the legacy format.
std::string kattis_group_of(const std::string& name, const KattisPackage& package, bool is_legacy) {
  const auto parts = split(name, '/');
  std::string top(parts.front());
  if (parts.size() < 3 || top != "secret") return top;
  const std::string inner = joined_path(top, std::string(parts[1]));
  return is_legacy || package.settings_of(inner).kind == Node::Kind::map ? inner : top;
}

// The drafts before 2025-09 keep these under `scoring`, with other names.
struct KattisScoring {
  std::optional<double> most;
  std::string aggregation;
  Strings required;
};

KattisScoring scoring_in(const Node& settings) {
  const Node* draft = settings.find("scoring");
  const Node& map = draft == nullptr ? settings : *draft;
  return {number_at(map, draft == nullptr ? "max_score" : "score"),
          join(words_at(map, draft == nullptr ? "score_aggregation" : "aggregation"), ""),
          words_at(map, "require_pass")};
}

void score_group(Group& group, const KattisPackage& package, Import& import) {
  const KattisScoring secret = scoring_in(package.settings_of("secret"));
  const KattisScoring own = scoring_in(package.settings_of(group.name));
  if (group.name == "sample") {
    group.points = 0;
    return;
  }
  const bool is_top = group.name == "secret";
  group.points = is_top ? own.most.value_or(100) : own.most;
  group.all_or_nothing = own.aggregation.empty() ? !is_top : own.aggregation != "sum";
  group.needs = own.required;
  if (!is_top) append(group.needs, secret.required);
  if (!group.points)
    import.lose(fmt::format("Group {} has no maximum score, so here it is worth a point a case.",
                            in_quotes(group.name)));
  if (!is_top && !one_of(secret.aggregation, {"", "sum"}))
    import.lose(fmt::format("The groups' scores add up here; in Kattis they are joined by {}.",
                            in_quotes(secret.aggregation)));
}

// A folder's settings are those above it, where it gives none of its own.
Strings inherited_words(const KattisPackage& package, const std::string& group, std::string_view key) {
  const Node settings = package.settings_of(group);
  if (settings.find(key) != nullptr || group.empty()) return words_at(settings, key);
  return inherited_words(package, contains(group, "/") ? group.substr(0, group.rfind('/')) : "", key);
}

void score_legacy_group(Group& group, const KattisPackage& package, Import& import) {
  const auto words = [&](std::string_view key) { return inherited_words(package, group.name, key); };
  const auto number = [&](std::string_view key) { return parse_number<double>(join(words(key), "")); };
  const auto lose = [&](std::string_view what) {
    import.lose(fmt::format("Group {} {}.", in_quotes(group.name), what));
  };
  if (group.name == "sample" && has(inherited_words(package, "", "grader_flags"), "ignore_sample")) {
    group.points = 0;
    return;
  }
  const Strings flags = words("grader_flags");
  const auto cases = static_cast<double>(std::ranges::count(import.cases, group.name, &Case::group));
  const bool is_a_sum = !has(flags, "min") && !has(flags, "avg") && !has(flags, "max");
  group.points = std::clamp(number("accept_score").value_or(1) * (is_a_sum ? cases : 1), 0.0, 1e6);
  group.all_or_nothing = has(flags, "min");
  if (group.points == 0.0) return;
  if (has(flags, "max")) lose("scores its best case in Kattis; here its cases share the score");
  if (!group.all_or_nothing && !has(words("on_reject"), "continue"))
    lose("stops at its first failure in Kattis; here later cases score too");
  if (number("reject_score").value_or(0) != 0)
    lose("gives failed cases a score in Kattis; here they get none");
  if (has(words("grading"), "custom")) lose("has a grader of its own, which is not kept");
  Strings above = inherited_words(package, "", "grader_flags");
  if (has(above, "ignore_sample")) above.clear();
  if (contains(group.name, "/")) append(above, inherited_words(package, "secret", "grader_flags"));
  if (has(above, "min") || has(above, "avg") || has(above, "max"))
    import.lose("The groups' scores add up here; in Kattis they do not.");
}

}  // namespace

void score_as_kattis_does(const KattisPackage& package, Import& import) {
  if (package.problem.kind == Node::Kind::empty) return;
  if (!package.is("scoring"))
    return import.lose("In Kattis the problem is passed or failed as a whole; here each case earns a point.");
  const bool is_legacy =
      one_of(join(words_at(package.problem, "problem_format_version"), ""), {"", "legacy", "legacy-icpc"}) ||
      has_legacy_scores(package.settings_of("")) || has_legacy_scores(package.settings_of("secret"));
  Strings names;
  for (Case& each : import.cases) {
    each.group = kattis_group_of(each.name, package, is_legacy);
    if (!has(names, each.group)) names.push_back(each.group);
    const std::string folder = each.name.substr(0, each.name.rfind('/'));
    if (folder != each.group && is_legacy)
      import.lose(fmt::format("The groups inside {} are not kept; their cases score as its own.",
                              in_quotes(each.group)));
  }
  for (const std::string& name : names) {
    Group group{.name = name};
    (is_legacy ? score_legacy_group : score_group)(group, package, import);
    std::erase_if(group.needs, [&](const std::string& need) {
      const bool is_kept = has(names, need) && need != name && (need == "sample" || need < name);
      if (!is_kept)
        import.lose(fmt::format("Group {} no longer requires {}, which is no earlier group here.",
                                in_quotes(name), in_quotes(need)));
      return !is_kept;
    });
    import.groups.push_back(std::move(group));
  }
}

}  // namespace grader
