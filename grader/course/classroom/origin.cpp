#include "classroom/origin.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "source/file_kinds.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

// Digests of names with their contents.
struct Contents {
  std::set<std::string> sources;
  std::set<std::string> others;
};

void add_contents(const Entry& entry, const std::string& name, const Languages& languages, const Spool& spool,
                  Contents& contents) {
  if (is_litter(entry.name)) return;
  for (const Entry& inner : entry.inner) add_contents(inner, inner.name, languages, spool, contents);
  if (!entry.inner.empty()) return;
  (entry.is_archive || may_be_source(languages, entry.name) ? contents.sources : contents.others)
      .insert(digest_of(name, entry.content ? spool.get(*entry.content) : ""));
}

Origin origin_of(const std::vector<const ClaimedEntry*>& items, const Languages& languages,
                 const Spool& spool) {
  Origin origin;
  Contents contents;
  for (const ClaimedEntry* item : items) {
    const auto& [entry, claim] = *item;
    origin.upload = std::max(origin.upload, claim.upload);
    if (entry->is_packed) origin.packed = std::max(origin.packed, entry->modified);
    // The name of a numbered file may have been restored to suit the suite.
    add_contents(*entry, claim.upload > 0 ? "" : claim.file, languages, spool, contents);
  }
  // Running a program where it lies may leave files beside it, which make no new attempt.
  origin.digest = digest_of(origin.upload, contents.sources.empty() ? contents.others : contents.sources);
  return origin;
}

bool comes_before(const Lot& one, const Lot& other) {
  return is_earlier({.origin = one.origin}, {.origin = other.origin});
}

}  // namespace

std::vector<Lot> lots_of(const std::vector<ClaimedEntry>& items, const Languages& languages,
                         const Spool& spool, bool is_from_an_lms, const std::string& place) {
  std::map<std::pair<std::string, std::string>, std::vector<const ClaimedEntry*>> by_name;
  for (const ClaimedEntry& item : items) by_name[{item.claim.attempt, item.claim.part}].push_back(&item);
  std::vector<Lot> lots;
  for (const auto& [name, own] : by_name) {
    Lot lot{name.first, own};
    if (!lot.attempt.empty()) {
      lots.push_back(std::move(lot));
      continue;
    }
    lot.origin = origin_of(own, languages, spool);
    if (!is_from_an_lms) lot.origin.packed = 0;
    if (lot.origin.packed == 0) lot.origin.place = place;
    const auto is_the_same = [&](const Lot& other) { return other.origin.digest == lot.origin.digest; };
    if (std::ranges::none_of(lots, is_the_same))
      lots.insert(std::ranges::find_if(lots, [&](const Lot& other) { return comes_before(lot, other); }),
                  lot);
  }
  if (lots.size() > 1 && lots.back().attempt.empty() && !comes_before(lots[lots.size() - 2], lots.back()))
    lots.back().doubt =
        "Several of these downloads hold work of this student, and do not say which is the latest. Grade "
        "them one at a time, the oldest first.";
  return lots;
}

// A download that was packed later says nothing of when its work was handed in, but holds the newer work.
bool is_earlier(const EarlierAttempt& one, const EarlierAttempt& other) {
  for (const auto& [first, second] : {std::pair{one.origin.upload, other.origin.upload},
                                      {one.handed_in.value_or(0), other.handed_in.value_or(0)},
                                      {one.origin.packed, other.origin.packed}}) {
    if (first != 0 && second != 0 && first != second) return first < second;
  }
  return false;
}

}  // namespace grader
