#include <fmt/format.h>

#include <map>
#include <system_error>

#include "classroom/adjustment_history.hpp"
#include "classroom/carry_over.hpp"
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
    require(part.manifest.has_evidence() == first.manifest.has_evidence(),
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

void gather_tools(const Invocation& call, const std::vector<Part>& parts, Manifest& whole) {
  for (const Part& part : parts) {
    for (const auto& [language, tool] : part.manifest.tools) {
      const Tool& first = whole.tools.try_emplace(language, tool).first->second;
      if (first.version != tool.version)
        call.errors
            << visible(fmt::format(
                   "grader: warning: {} was graded with {}, and another shard with {}; grade the odd one "
                   "again, so that everyone has the same toolchain",
                   part.folder.path().string(), tool.description(), first.description()))
            << "\n";
    }
  }
}

void apply_rubric(const Invocation& call, Manifest& manifest) {
  if (!call.has_option("rubric")) return;
  manifest.require_evidence("these shards");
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
  if (!manifest.due_was_given) set_deadline(manifest.roll, deadline_of(manifest.suite.rubric));
  require_a_deadline(manifest.roll, manifest.suite.rubric);
  manifest.max_score = manifest.suite.max_score();
  manifest.suite = without_whereabouts(std::move(manifest.suite));
}

AdjustmentsFile adjustments_file_in(const fs::path& folder) {
  return {folder / adjustments_file, adjustments_in(folder)};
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
  gather_tools(call, parts, manifest);
  apply_rubric(call, manifest);
  const auto roster = roster_for(roster_file_from(call), manifest.roll, manifest.suite);
  std::vector<AdjustmentsFile> decided;
  for (const Part& part : parts) decided.push_back(adjustments_file_in(part.folder.path()));
  const auto brought = adjustments_to_bring(decided, adjustments_file_in(out), manifest.suite, manifest.roll);

  const ResultsFolder folder(out, ResultsFolder::Use::write);
  require_no_later_attempts(manifest.roll, folder);
  if (brought) write_durably(out / adjustments_file, *brought, Mode::guarded);
  for (const Part& part : parts) {
    manifest.decided_for.insert(part.manifest.decided_for.begin(), part.manifest.decided_for.end());
    for (const Handin& handin : handins_in(part.manifest)) {
      for (std::size_t attempt = 0; attempt <= handin.earlier.size(); ++attempt) {
        if (!folder.copy(slot_of(handin, attempt), part.folder) && attempt == handin.earlier.size())
          fail("{}: the result of {} is missing or damaged; run that shard's `grader batch` again",
               part.folder.path().string(), visible(handin.student));
      }
    }
  }
  OlderPrograms older;
  for (const Part& part : parts) {
    if (older.empty()) older = part.folder.load_older();
  }
  folder.save_older(older);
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
          {out_option, roster_option, column_option, out_of_option, rubric_option},
          run_merge};
}

}  // namespace grader
