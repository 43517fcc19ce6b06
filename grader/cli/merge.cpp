#include "cli/class_options.hpp"
#include "support/error.hpp"

namespace grader {
namespace {

struct Part {
  ResultsFolder folder;
  Json manifest;
};

void require_one_whole_run(const std::vector<Part>& parts) {
  const Part& first = parts.front();
  const std::size_t count = first.manifest["shards"];
  std::map<std::size_t, std::string> found;
  for (const Part& part : parts) {
    const std::string name = part.folder.path();
    for (const auto& [field, words] :
         {std::pair{"suite_digest", "was graded with another suite"},
          std::pair{"submissions_digest", "was graded from other submissions, or another --due,"},
          std::pair{"shards", "was cut into another number of shards"}}) {
      if (part.manifest[field] != first.manifest[field])
        fail("{} {} than {}; grade the odd one again", name, words, first.folder.path().string());
    }
    const auto [earlier, fresh] = found.emplace(part.manifest["shard"], name);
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
    if (!folder.is_finished()) fail("{}: this shard was not finished; run its `grader batch` again", path);
    Json manifest = folder.load_manifest();
    // Every shard lists the whole download, and one copy will do.
    if (!parts.empty()) manifest.erase("entries");
    parts.push_back({std::move(folder), std::move(manifest)});
  }
  require_one_whole_run(parts);
  Json manifest = parts.front().manifest;
  manifest["shard"] = manifest["shards"] = 1;
  const auto roster = roster_from(call, manifest);

  const ResultsFolder folder(out, ResultsFolder::Use::write);
  folder.mark_unfinished();
  for (const Part& part : parts) {
    for (const std::string& student : students_in(part.manifest)) {
      const auto record = part.folder.load(student);
      if (!record)
        fail("{}: the result of {} is missing or damaged; run that shard's `grader batch` again",
             part.folder.path().string(), student);
      folder.save(student, *record);
    }
  }
  return publish_and_tell(call, folder, manifest, roster);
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
