#include <fmt/format.h>

#include <map>
#include <system_error>

#include "classroom/publish.hpp"
#include "cli/class_options.hpp"
#include "text/error.hpp"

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
  const auto roster = roster_from(call, manifest);

  const ResultsFolder folder(out, ResultsFolder::Use::write);
  folder.mark_unfinished();
  for (const Part& part : parts) {
    for (const Handin& handin : handins_in(part.manifest)) {
      const std::string& student = handin.student;
      const auto record = part.folder.load(student);
      if (!record)
        fail("{}: the result of {} is missing or damaged; run that shard's `grader batch` again",
             part.folder.path().string(), student);
      folder.save(student, *record);
    }
  }
  Publication publication(folder, std::move(manifest));
  return publish_and_tell(call, publication, roster);
}

}  // namespace

Command merge_command() {
  return {"merge",
          "join the shards of a batch into one results folder",
          {"DIR... --out DIR"},
          "shard-1 shard-2 --out marks",
          1,
          any_number,
          {out_option, roster_option, column_option},
          run_merge};
}

}  // namespace grader
