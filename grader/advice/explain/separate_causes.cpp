#include "explain/separate_causes.hpp"

#include <map>
#include <set>

#include "sketch/outline.hpp"
#include "source/file_kinds.hpp"

namespace grader {
namespace {

// Cases that share a function, directly or through others.
struct Cluster {
  std::set<std::string> functions;
  std::vector<CaseStory*> stories;
};

std::set<std::string> functions_run_by(const CaseStory& story, const Outline& outline,
                                       const Inquiry& inquiry) {
  std::set<std::string> names;
  const Probe* probe = inquiry.ask(Ask::Kind::search, story);
  if (probe == nullptr) return names;
  for (const Step& step : probe->steps) {
    for (const Definition& each : outline) {
      // A script runs the first line of each function, to define it.
      const bool is_inside = each.holds(step.place.line) &&
                             (step.place.line > each.place.line || each.last_line == each.place.line);
      if (each.place.file == step.place.file && is_inside) names.insert(each.full_name());
    }
  }
  return names;
}

void add(std::vector<Cluster>& clusters, Cluster added) {
  const auto overlaps = [&](const Cluster& each) {
    return std::ranges::any_of(each.functions,
                               [&](const std::string& name) { return added.functions.contains(name); });
  };
  for (auto known = std::ranges::find_if(clusters, overlaps); known != clusters.end();
       known = std::ranges::find_if(clusters, overlaps)) {
    added.functions.merge(known->functions);
    append(added.stories, known->stories);
    clusters.erase(known);
  }
  clusters.push_back(std::move(added));
}

}  // namespace

void separate_causes(const Inquiry& inquiry, const Suite& suite) {
  constexpr std::size_t most_cases = 24;
  const auto& submission = inquiry.evidence.submission;
  const bool has_a_driver = std::ranges::any_of(suite.provided_files, [&](const auto& file) {
    return submission && may_be_source(suite.languages, file.first) &&
           !submission->language.is_header(file.first);
  });
  std::map<Likeness, std::vector<CaseStory*>> alike;
  for (CaseStory& story : inquiry.cases) {
    const bool is_driven =
        story.wanted.snippet ? story.wanted.snippet->kind == Snippet::Kind::code : has_a_driver;
    if (is_driven && !story.faults.empty() && story.faults.front().kind != Fault::Kind::build &&
        !is_slip(story.faults.front().cause) && !suite.is_mixed(story.wanted))
      alike[story.faults.front().likeness].push_back(&story);
  }
  if (alike.empty() || !submission) return;
  Outline outline = outline_of(*submission);
  std::erase_if(outline, [](const Definition& each) { return !each.is_function_with_body(); });
  if (outline.size() < 2) return;
  for (const auto& [likeness, stories] : alike) {
    if (stories.size() < 2 || stories.size() > most_cases) continue;
    std::vector<Cluster> clusters;
    for (CaseStory* story : stories) {
      auto functions = functions_run_by(*story, outline, inquiry);
      if (functions.empty()) return;
      add(clusters, {std::move(functions), {story}});
    }
    // Prices go by ids. So the first keeps the one that it has without a probe or hidden cases, and the
    // others are told apart by a name of the suite's.
    const auto rank = [](const CaseStory* story) { return std::pair(story->wanted.hidden, story); };
    for (const Cluster& cluster : clusters) {
      const CaseStory* first = std::ranges::min(cluster.stories, {}, rank);
      if (first == std::ranges::min(stories, {}, rank)) continue;
      for (CaseStory* story : cluster.stories)
        story->faults.front().likeness.within += " as in " + first->wanted.name;
    }
  }
}

}  // namespace grader
