#include "repair/proposals.hpp"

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

void adopt_guesses(Drafts& drafts, const Site& site, const Lead& lead) {
  for (const Tweak& guess : lead.guesses) {
    const Patch& last = guess.patches.back();
    if (guess.place.file == drafts.file && guess.patches.front().offset >= drafts.tree.begin_of(site.span) &&
        last.offset + last.size <= drafts.tree.end_of(site.span))
      drafts.rewrite(site, guess);
  }
}

void propose_all(Drafts& drafts, const Lead& lead, std::size_t most) {
  propose_first_values(drafts, lead);
  for (const Statement& statement : drafts.tree.statements) {
    // Those that printed only right text are many, and slow to compile.
    const bool is_blameless = drafts.prints(statement) && !is_on_one_of(lead.printers, drafts, statement);
    for (const Site& site : drafts.sites_of(statement)) {
      constexpr std::size_t longest_site = 120;
      adopt_guesses(drafts, site, lead);
      if (is_blameless || site.span.size() > longest_site) continue;
      propose_operators(drafts, site);
      propose_operands(drafts, statement, site, lead);
      propose_formats(drafts, site);
    }
    if (!statement.parent) continue;
    propose_rearrangements(drafts, statement);
    propose_additions(drafts, statement, lead);
    if (drafts.proposals.size() > 4 * most) {
      std::ranges::stable_sort(drafts.proposals, {}, [](const Proposal& each) { return each.tweak.rarity; });
      drafts.proposals.resize(2 * most);
    }
  }
}

}  // namespace

std::vector<Proposal> proposals_for(const Submission& submission, const Lead& lead, std::size_t most) {
  std::vector<Proposal> all;
  for (const auto& [name, file] : submission.files) {
    if (!can_be_tweaked(file)) continue;
    Drafts drafts(name, file.text, submission.language.syntax);
    propose_all(drafts, lead, most);
    std::ranges::move(drafts.proposals, std::back_inserter(all));
  }
  std::ranges::stable_sort(all, {}, [](const Proposal& each) { return each.tweak.rarity; });
  std::set<std::string> seen;
  std::erase_if(all, [&](const Proposal& each) {
    return seen.size() == most || !seen.insert(digest_of(each.tweak.place.file, each.tweak.patches)).second;
  });
  return all;
}

}  // namespace grader
