#include "classroom/clerk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "classroom/origin.hpp"
#include "classroom/rich_text.hpp"
#include "source/assemble.hpp"
#include "source/names.hpp"
#include "source/pasted.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t most_source_for_a_student = 16 * megabyte;

// A file of the attempt that counts, out of any archives that it was in.
struct Leaf {
  const Entry* entry;
  std::string shown;
  std::string name;
};

// A file that was handed in, and that we could not read.
struct Unread {
  // The file that it came in, which a later attempt may replace.
  std::string upload;
  std::string name;
  std::string why;
  bool may_hold_source = false;
};

class Clerk {
 public:
  Clerk(const Suite& suite, const Lms* lms, std::string place, Intake& intake)
      : suite_(suite),
        lms_(lms),
        place_(std::move(place)),
        attempts_add_up_(lms != nullptr && lms->attempts_add_up),
        intake_(intake) {}

  void account(const std::string& entry, const std::string& student, const std::string& fate) {
    intake_.roll.accounts.push_back({entry, student, fate});
  }

  void refuse(const std::string& entry, const std::string& student, const std::string& reason) {
    account(entry, student, "problem");
    intake_.roll.problems.push_back({entry, student, reason});
  }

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
        account(item.entry->name, student, "superseded");
      } else {
        own.push_back(&item);
      }
    }
    take_return_address(handin, own);
    if (!attempts_add_up_) unread_.clear();
    for (const ClaimedEntry* item : own) {
      const auto& [entry, claim] = *item;
      handin.handed_in = claim.handed_in;
      if (claim.kind != Claim::Kind::file) continue;
      work.renamed = work.renamed || (claim.renamed && !entry->is_archive);
      std::erase_if(unread_, [&file = claim.file](const Unread& each) { return each.upload == file; });
      collect(*entry, entry->name, claim.file, *item, leaves);
    }
    if (attempts_add_up_) add_earlier_files(student, leaves);
    take_text_box(handin, work, own, leaves);
    auto doubt = lot.doubt ? lot.doubt : doubt_about(own, leaves);
    if (attempts_add_up_) doubt = with_earlier_damage(student, own, doubt);
    if (doubt) {
      for (const Leaf& leaf : leaves) account(leaf.shown, student, "problem");
    } else {
      const bool has_a_program = choose_files(handin, work, leaves, items.back().entry->name);
      doubt = doubt_about_the_unread(has_a_program);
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

  // What was not read may hold the program, or a part of it.
  [[nodiscard]] std::optional<std::string> doubt_about_the_unread(bool has_a_program) const {
    for (const Unread& each : unread_) {
      if (!has_a_program || each.may_hold_source)
        return fmt::format(
            "{} could not be read: {}. Open it yourself or ask for it again, and decide the score.",
            shorten(each.name, 120), each.why);
    }
    return std::nullopt;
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
        account(item->entry->name, handin.student, "receipt");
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

  // As a crash or a full disk leaves a file.
  [[nodiscard]] bool is_wiped(const Entry& entry) const {
    return entry.content && entry.content->size > 0 &&
           intake_.spool.get(*entry.content).find_first_not_of('\0') == std::string::npos;
  }

  void collect(const Entry& entry, const std::string& shown, const std::string& name,
               const ClaimedEntry& item, std::vector<Leaf>& leaves) {
    const std::string& student = item.claim.student;
    if (is_litter(name)) return account(shown, student, "litter");
    const bool is_source = may_be_source(suite_.languages, name);
    const std::string refusal = is_source && is_wiped(entry) ? "it holds only zero bytes" : entry.refusal;
    if (!refusal.empty()) {
      unread_.push_back({item.claim.file, name, refusal, is_named_as_archive(name) || is_source});
      return refuse(shown, student, "Refused: " + refusal + ".");
    }
    if (entry.is_unopened) unread_.push_back({item.claim.file, name, "it is an archive under another name"});
    if (!entry.is_archive) return leaves.push_back({&entry, shown, name});
    account(shown, student, "unpacked");
    const std::string folder = name.substr(0, name.rfind('/') + 1);
    for (const Entry& inner : entry.inner)
      collect(inner, shown + "/" + inner.name, folder + inner.name, item, leaves);
  }

  // A name that could not be written to disk, or that is both a file and a folder, would stop the build.
  static bool is_usable(const std::string& name, const std::map<std::string, Spool::Ticket>& taken) {
    const auto parts = split(name, '/');
    const auto below = taken.lower_bound(name + "/");
    bool usable = stays_inside(name) && name.size() < 1000 && parts.size() < 24 &&
                  (below == taken.end() || !below->first.starts_with(name + "/"));
    for (const std::string_view part : parts) {
      usable =
          usable && !part.empty() && part != "." && part.size() <= 250 &&
          !taken.contains(name.substr(0, static_cast<std::size_t>(part.data() - name.data()) + part.size()));
    }
    return usable && parts.front() != "program";
  }

  // It says whether they hold a program.
  bool choose_files(Handin& handin, Handed& work, std::vector<Leaf>& leaves, const std::string& last_entry) {
    std::size_t total = 0;
    // Source first, so that a pile of other files cannot crowd it out.
    std::stable_partition(leaves.begin(), leaves.end(),
                          [&](const Leaf& leaf) { return may_be_source(suite_.languages, leaf.name); });
    for (Leaf& leaf : leaves) {
      if (!leaf.entry->content) continue;
      if (!is_usable(leaf.name, work.files)) {
        const std::string file = base_name(leaf.name);
        leaf.name = fmt::format(
            "other-{}/{}", work.files.size(),
            file.size() <= 250 && file.size() > 1 ? file : "source" + extension_of(file).substr(0, 8));
      }
      if ((total += leaf.entry->content->size) <= most_source_for_a_student) {
        work.files[leaf.name] = *leaf.entry->content;
      } else if (may_be_source(suite_.languages, leaf.name)) {
        unread_.push_back({leaf.name, leaf.name,
                           "there is over " + size_text(most_source_for_a_student) + " of source", true});
      }
    }
    for (const Leaf& leaf : leaves) {
      if (!leaf.name.empty() && !may_be_source(suite_.languages, leaf.name)) work.others.push_back(leaf.name);
    }
    const auto submission = intake_.submission_of(work, suite_);
    std::erase_if(work.files, [&](const auto& file) {
      return !submission || (!submission->files.contains(file.first) &&
                             !may_be_source(suite_.languages, file.first) && !is_project_file(file.first));
    });
    Strings others;
    for (const Leaf& leaf : leaves) {
      const bool graded = submission && submission->files.contains(leaf.name);
      if (submission && !graded && may_be_source(suite_.languages, leaf.name) &&
          !is_provided(suite_, leaf.name)) {
        refuse(leaf.shown, handin.student,
               std::ranges::any_of(submission->alternatives,
                                   [&](const Submission& other) { return other.files.contains(leaf.name); })
                   ? fmt::format("This or {} may be the program. The student's report says which was graded.",
                                 submission->main())
                   : fmt::format("Not graded: {} was taken as the program.", submission->main()));
      } else {
        account(leaf.shown, handin.student, graded ? "graded" : submission ? "unused" : "problem");
      }
      if (!leaf.name.empty() && others.size() < 5) others.push_back(base_name(leaf.name));
    }
    if (submission) return true;
    if (handin.arrival == Arrival::pasted) handin.arrival = Arrival::in_doubt;
    handin.lack = others.empty() ? "No source file was handed in."
                                 : fmt::format("No source file was handed in, only {}.", join(others, ", "));
    if (handin.attempts > 1) handin.lack += " Another attempt does not count.";
    intake_.roll.problems.push_back(
        {leaves.empty() ? last_entry : leaves.front().shown, handin.student, handin.lack});
    return false;
  }

  const Suite& suite_;
  const Lms* lms_;
  std::string place_;
  bool attempts_add_up_;
  Intake& intake_;
  std::vector<Leaf> earlier_leaves_;
  std::map<std::string, std::map<std::string, std::string>> damage_by_student_;
  std::deque<Entry> pasted_;
  std::vector<Unread> unread_;
};

}  // namespace

void receive_student(const std::string& student, const std::vector<ClaimedEntry>& items, const Suite& suite,
                     const Lms* lms, const std::string& place, Intake& intake) {
  Clerk(suite, lms, place, intake).receive(student, items);
}

}  // namespace grader
