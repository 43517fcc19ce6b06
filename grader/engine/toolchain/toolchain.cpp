#include "toolchain/toolchain.hpp"

#include "source/mentions.hpp"
#include "toolchain/command.hpp"
#include "toolchain/driver.hpp"

namespace grader {

std::optional<Place> Build::place_of(std::string_view path, int line) const {
  for (const std::string& prefix : {std::string("/proc/self/cwd/"), folder ? folder->native() + "/" : ""}) {
    if (path.starts_with(prefix)) path.remove_prefix(prefix.size());
  }
  const auto own = own_names.find(normal_path(path));
  return own == own_names.end() ? std::nullopt : std::optional(Place{own->second, line});
}

const Languages& bundled_languages() {
  static const Languages bundled = [] {
    Languages languages;
    for (const Toolchain& toolchain : toolchains()) append(languages, toolchain.languages);
    return languages;
  }();
  return bundled;
}

const Toolchain& toolchain_for(const Language& language) {
  const auto own =
      std::ranges::find_if(toolchains(), [&](const Toolchain& each) { return each.handles(language); });
  return own == toolchains().end() ? toolchain_for_any_command() : *own;
}

Build build_source(const Submission& submission, const BuildOptions& options, Workshop& workshop) {
  const Language& language = submission.language;
  if (submission.files.size() == 1 && trim(submission.text_of(submission.main())).empty())
    return {.built = {.source_is_empty = true, .units = submission.units, .used = submission.units}};
  const Toolchain& toolchain = toolchain_for(language);
  Build build = toolchain.build(submission, options, workshop);
  build.toolchain = &toolchain;
  build.source = std::make_shared<const Submission>(submission);
  const BuildOptions learnt = std::exchange(build.options, options);
  std::tie(build.options.also_included, build.options.fittings) =
      std::tie(learnt.also_included, learnt.fittings);
  Built& built = build.built;
  std::erase_if(built.units, [&](const std::string& name) { return !submission.files.contains(name); });
  built.used = with_included_files(submission, built.units);
  built.can.facts = built.ok && toolchain.gather != nullptr;
  built.can.trace = build.program.takes_whole_shim;
  built.can.places = built.ok && toolchain.equip_to_trace != nullptr;
  Language unsteered = language;
  std::erase_if(unsteered.own_random, [&](const std::string& word) { return has(build.steered, word); });
  for (const std::string& name : built.used) {
    const auto generator =
        built.out_of_reach ? std::nullopt : own_random_in(unsteered, submission.text_of(name));
    if (generator) built.out_of_reach = {*generator};
  }
  for (Strings* names : {&built.units, &built.used, &built.left_out})
    std::erase_if(*names, [&](const std::string& name) { return !submission.files.at(name).is_students(); });
  if (options.target.has_snippets) append(build.program.reports, Strings{driver_report, loading_report});
  if (built.ok && toolchain.equip != nullptr) toolchain.equip(build.program, "", workshop);
  return build;
}

}  // namespace grader
