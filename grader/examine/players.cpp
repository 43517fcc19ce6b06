#include "examine/players.hpp"

#include "examine/player_rules.hpp"
#include "source/assemble.hpp"
#include "text/unicode.hpp"
#include "toolchain/driver.hpp"

namespace grader {
const Build& Players::build_for(const Case& wanted) {
  const std::scoped_lock lock(mutex_);
  const std::pair key(wanted.player_main, wanted.player_files);
  if (const auto known = builds_.find(key); known != builds_.end()) return known->second;
  // The suite's flags and tools are for its students.
  Languages languages = bundled_languages();
  std::ranges::copy_if(suite_.languages, std::back_inserter(languages), [&](const Language& each) {
    return std::ranges::count(bundled_languages(), each.name, &Language::name) == 0;
  });
  auto source = assemble({.submission = {wanted.player_main}, .languages = languages}, wanted.player_files);
  if (!source) blame_player(wanted, "is not source in a known language");
  if (const std::string library = toolchain_for(source->language).player_library; !library.empty())
    source->files.try_emplace(joined_path(folder_of(source->main()), base_name(library)),
                              generated_file(toolchain_file(library)));
  Build build = build_source(*source, {}, workshop_);
  if (!build.built.ok) {
    const auto& all = build.built.diagnostics;
    const auto error = std::ranges::find_if(all, &Diagnostic::is_error);
    const Place place = (error == all.end() ? std::nullopt : error->place).value_or(Place{source->main(), 1});
    blame_player(wanted,
                 fmt::format("does not build: {}:{}: {}", place.file, place.line,
                             visible(error == all.end() ? shorten(build.built.log, 300) : error->text)));
  }
  return builds_.emplace(key, std::move(build)).first->second;
}

Case as_it_was_played(Case wanted, const Transcript& run) {
  if (!run.ruling) return wanted;
  wanted.form = Case::Form::transcript;
  wanted.ends = Case::Ends::either;
  wanted.input = input_of(run.typed);
  wanted.expected = expectation_from(run);
  std::tie(wanted.conditions.rand, wanted.conditions.clock) = std::tie(run.ruling->rand, run.ruling->clock);
  return wanted;
}

}  // namespace grader
