#include "classroom/clerk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "classroom/file_chooser.hpp"
#include "classroom/origin.hpp"
#include "classroom/rich_text.hpp"
#include "source/assemble.hpp"
#include "source/file_kinds.hpp"
#include "source/mentions.hpp"
#include "source/names.hpp"

namespace grader {
namespace {

class Clerk {
 public:
  Clerk(const Suite& suite, const Lms* lms, std::string place, Intake& intake)
      : suite_(suite),
        lms_(lms),
        place_(std::move(place)),
        attempts_add_up_(lms != nullptr && lms->attempts_add_up),
        intake_(intake) {}

  void receive(const std::string& student, const std::vector<ClaimedEntry>& items) {
    const std::vector<Lot> lots = lots_of(items, suite_.languages, intake_.spool, lms_ != nullptr, place_);
    Roll& roll = intake_.roll;
    const std::size_t accounts = roll.accounts.size();
    const std::size_t problems = roll.problems.size();
    Attempts& attempts = intake_.handed.emplace_back();
    std::vector<EarlierAttempt> earlier;
    for (const Lot& lot : lots) {
      Handin handin{
          .student = student, .attempt = lot.attempt, .attempts = lots.size(), .origin = lot.origin};
      attempts.push_back(receive_attempt(handin, lot, items));
      if (attempts.size() < lots.size()) {
        earlier.push_back({lot.attempt, handin.handed_in, handin.lack, cut_from(roll.accounts, accounts),
                           cut_from(roll.problems, problems), handin.arrival, handin.flagged_late,
                           lot.origin});
      } else {
        handin.earlier = earlier;
        roll.handins.push_back(std::move(handin));
      }
    }
  }

 private:
  template <typename Each>
  static std::vector<Each> cut_from(std::vector<Each>& list, std::size_t first) {
    std::vector<Each> rest(list.begin() + static_cast<std::ptrdiff_t>(first), list.end());
    list.resize(first);
    return rest;
  }

  Handed receive_attempt(Handin& handin, const Lot& lot, const std::vector<ClaimedEntry>& items) {
    const std::string& student = handin.student;
    Handed work;
    std::vector<Leaf> leaves;
    std::vector<const ClaimedEntry*> own;
    for (const ClaimedEntry& item : items) {
      const Claim& claim = item.claim;
      const bool is_in_the_lot = has(lot.items, &item);
      if (!claim.full_name.empty()) handin.full_name = claim.full_name;
      if (claim.late && is_in_the_lot)
        handin.flagged_late = handin.flagged_late.value_or(false) || *claim.late;
      const bool uploaded_again = std::ranges::any_of(lot.items, [&](const ClaimedEntry* other) {
        return other->claim.file == claim.file && other->claim.upload > claim.upload;
      });
      if (!is_in_the_lot || uploaded_again) {
        intake_.account(item.entry->name, student, "superseded");
      } else {
        own.push_back(&item);
      }
    }
    take_return_address(handin, own);
    if (!attempts_add_up_) chooser_.forget_unread();
    for (const ClaimedEntry* item : own) {
      const auto& [entry, claim] = *item;
      handin.handed_in = claim.handed_in;
      if (claim.kind != Claim::Kind::file) continue;
      work.renamed = work.renamed || (claim.renamed && !entry->is_archive);
      chooser_.add_upload(*item, leaves);
    }
    if (attempts_add_up_) add_earlier_files(student, leaves);
    take_text_box(handin, work, own, leaves);
    auto doubt = lot.doubt ? lot.doubt : doubt_about(own, leaves);
    if (attempts_add_up_) doubt = with_earlier_damage(student, own, doubt);
    if (doubt) {
      for (const Leaf& leaf : leaves) intake_.account(leaf.shown, student, "problem");
    } else {
      const bool has_a_program = chooser_.choose(handin, work, leaves, items.back().entry->name);
      doubt = chooser_.doubt_about_the_unread(has_a_program);
      if (doubt && has_a_program) std::tie(handin.arrival, handin.lack) = std::pair(Arrival::in_part, *doubt);
      if (!doubt || has_a_program) return work;
    }
    std::erase_if(intake_.roll.problems, [&](const Problem& each) { return each.student == student; });
    std::tie(handin.arrival, handin.lack) = std::pair(Arrival::in_doubt, *doubt);
    return {};
  }

  // That of a source file, where they differ.
  void take_return_address(Handin& handin, const std::vector<const ClaimedEntry*>& own) const {
    const auto best = std::ranges::max_element(own, {}, [&](const ClaimedEntry* item) {
      const Claim& claim = item->claim;
      return std::tuple(!claim.return_address.empty(), may_be_source(suite_.languages, claim.file),
                        !claim.is_returned_zipped);
    });
    handin.return_address = (*best)->claim.return_address;
    handin.is_returned_zipped = (*best)->claim.is_returned_zipped;
  }

  [[nodiscard]] std::optional<Submission> program_among(const std::vector<Leaf>& leaves) const {
    FileSet files;
    for (const Leaf& leaf : leaves) {
      if (leaf.entry->content && may_be_source(suite_.languages, leaf.name))
        files[leaf.name] = intake_.spool.get(*leaf.entry->content);
    }
    return assemble(suite_, files);
  }

  // A file is replaced by a later one of its name, and a program's main file by a later one that does its
  // job.
  void add_earlier_files(const std::string& student, std::vector<Leaf>& leaves) {
    const auto before = program_among(earlier_leaves_);
    const auto now = before ? program_among(leaves) : std::nullopt;
    const bool starts_by_itself =
        now && (now->language.needs_entry
                    ? has_entry(code_of(tokenize(now->text_of(now->main()))), now->language)
                    : !has(files_named_in(before->main(), before->text_of(before->main()), before->language),
                           base_name(now->main())));
    const Strings needed =
        now ? files_named_in(now->main(), now->text_of(now->main()), now->language) : Strings{};
    Strings added;
    for (const Leaf& leaf : earlier_leaves_) {
      const std::string name = base_name(leaf.name);
      const auto has_its_name = [&](const Leaf& later) {
        return lower(base_name(later.name)) == lower(name);
      };
      const bool is_replaced = std::ranges::any_of(leaves, has_its_name) ||
                               (starts_by_itself && leaf.name == before->main() && !has(needed, name));
      if (!before || !before->files.contains(leaf.name) || is_replaced) continue;
      std::erase_if(intake_.roll.accounts, [&](const Account& each) { return each.entry == leaf.shown; });
      leaves.push_back(leaf);
      added.push_back(name);
    }
    earlier_leaves_ = leaves;
    if (!added.empty())
      intake_.roll.problems.push_back(
          {student, student,
           fmt::format("Graded with {} from an earlier attempt, which this one adds to.",
                       join(added, ", "))});
  }

  // A damaged file stays part of the work until a later one has its name.
  std::optional<std::string> with_earlier_damage(const std::string& student,
                                                 const std::vector<const ClaimedEntry*>& own,
                                                 const std::optional<std::string>& doubt) {
    auto& damaged = damage_by_student_[student];
    for (const ClaimedEntry* item : own) {
      damaged.erase(item->claim.file);
      if (doubt && item->entry->is_damaged) damaged[item->claim.file] = *doubt;
    }
    return doubt || damaged.empty() ? doubt : damaged.begin()->second;
  }

  // It counts only where no file of source was handed in.
  void take_text_box(Handin& handin, Handed& work, const std::vector<const ClaimedEntry*>& own,
                     std::vector<Leaf>& leaves) {
    const auto has_source = [&] {
      return std::ranges::any_of(leaves, [&](const Leaf& leaf) {
        return leaf.entry->content &&
               recognise(suite_, leaf.name, intake_.spool.get(*leaf.entry->content)) != nullptr;
      });
    };
    for (const ClaimedEntry* item : own) {
      if (item->claim.kind == Claim::Kind::file) continue;
      const std::string text = item->claim.typed ? text_of_html(*item->claim.typed) : "";
      if (trim(text).empty() || has_source()) {
        intake_.account(item->entry->name, handin.student, "receipt");
        continue;
      }
      pasted_.push_back({.content = intake_.spool.put(text + "\n")});
      leaves.push_back({&pasted_.back(), item->entry->name, name_for_pasted(suite_, text)});
      handin.arrival = Arrival::pasted;
      work.renamed = true;
    }
  }

  // A fault of the download is never the student's 0.
  [[nodiscard]] std::optional<std::string> doubt_about(const std::vector<const ClaimedEntry*>& own,
                                                       const std::vector<Leaf>& leaves) const {
    for (const ClaimedEntry* item : own) {
      const auto& [entry, claim] = *item;
      const bool matters = (claim.kind == Claim::Kind::file &&
                            (entry->is_archive || may_be_source(suite_.languages, claim.file)));
      if (!claim.doubt.empty()) return claim.doubt;
      if (entry->is_damaged && (matters || !program_among(leaves)))
        return fmt::format("The download is damaged at {}: {}. Download it again.", entry->name,
                           entry->refusal);
      if (claim.kind == Claim::Kind::link && !program_among(leaves))
        return "Only a link was handed in. Follow it and decide the score.";
      if (claim.typed && !entry->content && !program_among(leaves))
        return "What was typed into the text box is too long to read. Read it in the LMS and decide the "
               "score.";
    }
    return std::nullopt;
  }

  const Suite& suite_;
  const Lms* lms_;
  std::string place_;
  bool attempts_add_up_;
  Intake& intake_;
  std::vector<Leaf> earlier_leaves_;
  std::map<std::string, std::map<std::string, std::string>> damage_by_student_;
  std::deque<Entry> pasted_;
  FileChooser chooser_{suite_, intake_};
};

}  // namespace

void receive_student(const std::string& student, const std::vector<ClaimedEntry>& items, const Suite& suite,
                     const Lms* lms, const std::string& place, Intake& intake) {
  Clerk(suite, lms, place, intake).receive(student, items);
}

}  // namespace grader
