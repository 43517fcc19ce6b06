#include "repair/proposals.hpp"

#include <deque>
#include <map>
#include <set>

#include "text/digest.hpp"

namespace grader {
namespace {

bool is_on_one_of(const std::vector<Place>& places, const Drafts& drafts, const Statement& statement) {
  return std::ranges::any_of(places, [&](const Place& place) {
    return place.file == drafts.file && drafts.tree.line_of(statement.span) <= place.line &&
           place.line <= drafts.tree.last_line_of(statement.span);
  });
}

// How many steps before the output went wrong each line last ran.
using Ages = std::map<Place, std::size_t>;

// Ranks those from `first` on, and drops the ones that the run did not reach.
void rank(std::vector<Proposal>& proposals, std::size_t first, const Ages& ages) {
  constexpr std::size_t just_now = 8;
  constexpr std::size_t lately = 40;
  const auto is_unreached = [&](Proposal& each) {
    std::size_t age = ages.empty() ? lately : SIZE_MAX;
    for (const int line : each.lines) {
      if (const auto found = ages.find({each.tweak.place.file, line}); found != ages.end())
        age = std::min(age, found->second);
    }
    each.rank = each.tweak.rarity + (age <= just_now ? 0 : age <= lately ? 1 : 2);
    return age == SIZE_MAX;
  };
  std::size_t kept = first;
  for (std::size_t i = first; i < proposals.size(); ++i) {
    if (!is_unreached(proposals[i])) std::swap(proposals[kept++], proposals[i]);
  }
  proposals.resize(kept);
}

// Those that ran last, and the ones beside them, which may belong in their place.
std::vector<const Statement*> worth_changing(const Drafts& drafts, const Ages& ages) {
  constexpr std::size_t most_statements = 200;
  constexpr int nearby = 3;
  std::vector<std::pair<std::size_t, const Statement*>> aged;
  for (const Statement& each : drafts.tree.statements) {
    const int line = drafts.tree.line_of(each.span);
    std::size_t age = ages.empty() ? 0 : SIZE_MAX;
    for (auto near = ages.lower_bound({drafts.file, line - nearby});
         near != ages.upper_bound({drafts.file, line + nearby}); ++near)
      age = std::min(age, near->second);
    if (each.parent && age != SIZE_MAX) aged.emplace_back(age, &each);
  }
  std::ranges::sort(aged);
  std::vector<const Statement*> chosen;
  for (std::size_t i = 0; i < std::min(aged.size(), most_statements); ++i) chosen.push_back(aged[i].second);
  std::ranges::sort(chosen);
  return chosen;
}

void propose_all(Drafts& drafts, const Lead& lead, const Ages& ages, std::size_t most) {
  for (const Tweak& guess : lead.guesses) {
    if (guess.place.file == drafts.file) drafts.rewrite_all(guess);
  }
  propose_first_values(drafts, lead);
  rank(drafts.proposals, 0, ages);
  const auto statements = worth_changing(drafts, ages);
  for (const Statement* chosen : statements) {
    const Statement& statement = *chosen;
    const std::size_t first = drafts.proposals.size();
    // Those that printed only right text are many, and slow to compile.
    const bool is_blameless = drafts.prints(statement) && !is_on_one_of(lead.printers, drafts, statement);
    for (const Site& site : drafts.sites_of(statement)) {
      constexpr std::size_t longest_site = 120;
      if (is_blameless || site.span.size() > longest_site) continue;
      propose_operators(drafts, site);
      propose_operands(drafts, statement, site, lead);
      propose_formats(drafts, site);
    }
    propose_rearrangements(drafts, statement);
    propose_additions(drafts, statement, lead);
    if (!is_blameless) propose_python_habits(drafts, statement);
    rank(drafts.proposals, first, ages);
    if (drafts.proposals.size() > 4 * most) {
      std::ranges::stable_sort(drafts.proposals, {}, &Proposal::rank);
      drafts.proposals.resize(2 * most);
    }
  }
  // Last, so that a change in one place wins a tie.
  const std::size_t first = drafts.proposals.size();
  propose_repeats(drafts, statements);
  rank(drafts.proposals, first, ages);
}

}  // namespace

std::vector<Proposal> proposals_for(const Submission& submission, const Lead& lead,
                                    const std::vector<Step>& steps, std::size_t most) {
  Ages ages;
  std::size_t age = 0;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    if (step->variable.empty()) ages.try_emplace(step->place, ++age);
  }
  std::deque<Drafts> headers;
  for (const auto& [name, file] : submission.files) {
    if (submission.language.is_header(name) && file.text.size() <= largest_tweaked)
      headers.emplace_back(name, file.text, submission.language);
  }
  std::vector<Proposal> all;
  for (const auto& [name, file] : submission.files) {
    if (!can_be_tweaked(file)) continue;
    Drafts drafts(name, file.text, submission.language);
    for (const Drafts& header : headers) drafts.variables.learn_from(header.variables);
    propose_all(drafts, lead, ages, most);
    std::ranges::move(drafts.proposals, std::back_inserter(all));
  }
  std::ranges::stable_sort(all, {}, &Proposal::rank);
  std::set<std::string> seen;
  std::erase_if(all, [&](const Proposal& each) {
    return seen.size() == most || !seen.insert(digest_of(each.tweak.place.file, each.tweak.patches)).second;
  });
  return all;
}

}  // namespace grader
