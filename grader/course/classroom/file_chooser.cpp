#include "classroom/file_chooser.hpp"

#include <fmt/format.h>

#include "source/file_kinds.hpp"
#include "source/notebook.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t most_source_for_a_student = 16 * megabyte;

// As a crash or a full disk leaves a file.
bool is_wiped(const Entry& entry, const Spool& spool) {
  return entry.content && entry.content->size > 0 &&
         spool.get(*entry.content).find_first_not_of('\0') == std::string::npos;
}

// Empty if it can be read.
std::string why_source_is_unreadable(const Entry& entry, const std::string& name, const Spool& spool) {
  if (is_wiped(entry, spool)) return "it holds only zero bytes";
  const auto damage =
      is_notebook(name) && entry.content ? damage_in_notebook(spool.get(*entry.content)) : std::nullopt;
  return damage ? damage->what : entry.refusal;
}

// A name that could not be written to disk, or that is both a file and a folder, would stop the build.
bool is_usable(const std::string& name, const std::map<std::string, Spool::Ticket>& taken) {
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

}  // namespace

void FileChooser::add_upload(const ClaimedEntry& item, std::vector<Leaf>& leaves) {
  std::erase_if(unread_, [&](const Unread& each) { return each.upload == item.claim.file; });
  collect(*item.entry, item.entry->name, item.claim.file, item, leaves);
}

void FileChooser::collect(const Entry& entry, const std::string& shown, const std::string& name,
                          const ClaimedEntry& item, std::vector<Leaf>& leaves) {
  const std::string& student = item.claim.student;
  if (is_litter(name)) return intake_.account(shown, student, "litter");
  const bool is_source = is_notebook(name) ? accepted_language_of(suite_, name) != nullptr
                                           : may_be_source(suite_.languages, name);
  const std::string refusal =
      is_source ? why_source_is_unreadable(entry, name, intake_.spool) : entry.refusal;
  if (!refusal.empty()) {
    unread_.push_back({item.claim.file, name, refusal, is_named_as_archive(name) || is_source});
    return intake_.refuse(shown, student, "Refused: " + refusal + ".");
  }
  if (entry.is_unopened) unread_.push_back({item.claim.file, name, "it is an archive under another name"});
  if (!entry.is_archive) return leaves.push_back({&entry, shown, name});
  intake_.account(shown, student, "unpacked");
  const std::string folder = name.substr(0, name.rfind('/') + 1);
  for (const Entry& inner : entry.inner)
    collect(inner, shown + "/" + inner.name, folder + inner.name, item, leaves);
}

bool FileChooser::choose(Handin& handin, Handed& work, std::vector<Leaf>& leaves,
                         const std::string& last_entry) {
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
      intake_.refuse(
          leaf.shown, handin.student,
          std::ranges::any_of(submission->alternatives,
                              [&](const Submission& other) { return other.files.contains(leaf.name); })
              ? fmt::format("This or {} may be the program. The student's report says which was graded.",
                            submission->main())
              : fmt::format("Not graded: {} was taken as the program.", submission->main()));
    } else {
      intake_.account(leaf.shown, handin.student, graded ? "graded" : submission ? "unused" : "problem");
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

std::optional<std::string> FileChooser::doubt_about_the_unread(bool has_a_program) const {
  for (const Unread& each : unread_) {
    if (!has_a_program || each.may_hold_source)
      return fmt::format(
          "{} could not be read: {}. Open it yourself or ask for it again, and decide the score.",
          shorten(each.name, 120), each.why);
  }
  return std::nullopt;
}

}  // namespace grader
