#include <fmt/format.h>

#include <map>
#include <system_error>

#include "classroom/adjustment_sheet.hpp"
#include "classroom/adjustments.hpp"
#include "classroom/publish.hpp"
#include "cli/class_options.hpp"
#include "rules/rules.hpp"
#include "store/suite_files.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

struct Part {
  ResultsFolder folder;
  Manifest manifest;
};

void require_one_whole_run(const std::vector<Part>& parts) {
  const Part& first = parts.front();
  const std::size_t count = first.manifest.shard.count;
  std::map<std::size_t, std::string> found;
  for (const Part& part : parts) {
    const std::string name = part.folder.path();
    const auto require = [&](bool same, std::string_view words) {
      if (!same) fail("{} {} than {}; grade the odd one again", name, words, first.folder.path().string());
    };
    require(part.manifest.grader.empty() == first.manifest.grader.empty(),
            "was graded by another version of grader");
    require(part.manifest.suite_digest == first.manifest.suite_digest, "was graded with another suite");
    require(part.manifest.submissions_digest == first.manifest.submissions_digest,
            "was graded from other submissions, or another --due,");
    require(part.manifest.shard.count == count, "was cut into another number of shards");
    const auto [earlier, fresh] = found.emplace(part.manifest.shard.index, name);
    if (!fresh)
      fail("{} and {} are both shard {}/{}; give each shard once", earlier->second, name, earlier->first,
           count);
  }
  Strings missing;
  for (std::size_t index = 1; index <= count; ++index) {
    if (!found.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (!missing.empty())
    fail("shard {} is missing; grade it with `grader batch --shard {}`, and give its folder too",
         join(missing, ", "), missing.front());
}

void apply_rubric(const Invocation& call, Manifest& manifest) {
  if (!call.has_option("rubric")) return;
  if (manifest.grader.empty())
    fail(
        "these shards are from grader 1.0, which kept too little to mark them afresh; run `grader batch` on "
        "them first");
  const std::vector<Rule> checked = manifest.suite.rules;
  manifest.suite = with_rubric_option(call, std::move(manifest.suite));
  for (const Rule& rule : manifest.suite.rules) {
    std::vector<Rule> with_it = checked;
    with_it.push_back(rule);
    const FactsWanted had = facts_for(checked);
    const FactsWanted wanted = facts_for({rule});
    const bool has_its_facts = facts_for(with_it).kinds == had.kinds &&
                               needs_memory_checks(with_it) == needs_memory_checks(checked) &&
                               std::ranges::all_of(wanted.signatures, [&](const std::string& each) {
                                 return has(had.signatures, each);
                               });
    if (!has_its_facts)
      fail(
          "{}:{}: the shards were not examined for the rule {}; give this --rubric to each `grader batch` "
          "too",
          rule.file, rule.line, rule.name);
  }
  if (const auto due = deadline_of(manifest.suite.rubric)) manifest.roll.due = due;
  manifest.max_score = manifest.suite.max_score();
  manifest.suite = without_whereabouts(std::move(manifest.suite));
}

// Decisions in a shard's folder must not be left behind. They start the merged folder's file; if it has one
// already, that is never changed.
std::optional<std::string> adjustments_to_bring(const std::vector<Part>& parts, const fs::path& out,
                                                const Manifest& manifest) {
  const std::string file = out / adjustments_file;
  std::string bytes = adjustments_in(out);
  const bool is_new = bytes.empty();
  for (const Part& part : parts) {
    const std::string theirs = part.folder.path() / adjustments_file;
    const auto ours = read_adjustments(bytes, file, manifest.suite, manifest.roll);
    for (const Adjustment& row :
         read_adjustments(adjustments_in(part.folder.path()), theirs, manifest.suite, manifest.roll)) {
      const auto is_the_same = [&](const Adjustment& other) {
        return std::tie(row.student, row.item, row.comment) ==
                   std::tie(other.student, other.item, other.comment) &&
               replace_all(row.value, ",", ".") == replace_all(other.value, ",", ".");
      };
      if (std::ranges::any_of(ours, is_the_same)) continue;
      if (!is_new)
        fail(
            "{}:{}: this decision is not in {}, so the merge would lose it; copy the row there, or remove it",
            theirs, row.line, file);
      bytes = AdjustmentSheet(bytes, file).with_row(row);
    }
  }
  return is_new && !bytes.empty() ? std::optional(bytes) : std::nullopt;
}

int run_merge(const Invocation& call) {
  const fs::path out = call.required("out");
  std::vector<Part> parts;
  for (const std::string& path : call.operands) {
    std::error_code ignored;
    if (fs::equivalent(path, out, ignored)) fail("{} is one of the shards; choose another --out", path);
    ResultsFolder folder(path, ResultsFolder::Use::read);
    auto manifest = folder.load_manifest();
    if (!manifest || folder.is_unfinished())
      fail("{}: this shard was not finished; run its `grader batch` again", path);
    // Every shard has the whole suite and lists the whole download, and one copy will do.
    if (!parts.empty()) manifest->roll.accounts = {};
    if (!parts.empty()) manifest->suite = {};
    parts.push_back({std::move(folder), std::move(*manifest)});
  }
  require_one_whole_run(parts);
  Manifest manifest = parts.front().manifest;
  manifest.shard = {};
  apply_rubric(call, manifest);
  const auto roster = roster_from(call, manifest.roll, manifest.suite);
  const auto brought = adjustments_to_bring(parts, out, manifest);

  const ResultsFolder folder(out, ResultsFolder::Use::write);
  folder.mark_unfinished();
  if (brought) write_atomically(out / adjustments_file, *brought);
  for (const Part& part : parts) {
    manifest.decided_for.insert(part.manifest.decided_for.begin(), part.manifest.decided_for.end());
    for (const Handin& handin : handins_in(part.manifest)) {
      for (std::size_t attempt = 0; attempt <= handin.earlier.size(); ++attempt) {
        const std::string slot = slot_of(handin, attempt);
        if (const auto record = part.folder.load(slot)) {
          folder.save(slot, *record);
        } else if (attempt == handin.earlier.size()) {
          fail("{}: the result of {} is missing or damaged; run that shard's `grader batch` again",
               part.folder.path().string(), visible(handin.student));
        }
      }
    }
  }
  Markbook book(std::move(manifest));
  return publish_and_tell(call, folder, book, roster);
}

}  // namespace

Command merge_command() {
  return {"merge",
          "join the shards of a batch into one results folder",
          {"DIR... --out DIR"},
          "shard-1 shard-2 --out marks",
          1,
          any_number,
          {out_option, roster_option, column_option, rubric_option},
          run_merge};
}

}  // namespace grader
