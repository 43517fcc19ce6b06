#include "toolchain/target_builds.hpp"

#include "source/compose.hpp"
#include "source/names.hpp"
#include "source/needed.hpp"
#include "source/placing.hpp"
#include "source/rewrite.hpp"
#include "toolchain/test_builds.hpp"

namespace grader {
namespace {

Build build_program(Submission source, const BuildOptions& options, const Rescue& rescue,
                    Workshop& workshop) {
  Build build = build_source(source, options, workshop);
  // Leaving a file out is the last resort, and another main program is no reason for it.
  const bool is_whole = build.built.ok && build.built.left_out.empty();
  if (is_whole || !rescue.make_room(source)) return build;
  Build rescued = build_source(source, options, workshop);
  return build.built.ok && !rescued.built.ok ? build : rescued;
}

Build build_for_tests(Submission source, const Suite& suite, const Submission* model,
                      const BuildOptions& options, Workshop& workshop) {
  Strings asked = suite.submission;
  if (asked.empty() && model != nullptr && model->files.size() == 1) asked = {base_name(model->main())};
  std::erase_if(asked, [&](const std::string& name) { return is_students_test(suite, name); });
  const auto old_names = place_as_asked(source, asked);
  Build build =
      build_with_tests(std::move(source), test_files_for(options.target, suite),
                       suite.test_sets.at(options.target.test_set.value_or(0)), suite, options, workshop);
  give_back_names(build, old_names);
  return build;
}

}  // namespace

Strings set_constants(Submission& source, const Constants& constants, Workshop& workshop) {
  Strings names;
  for (const auto& [name, value] : constants) names.push_back(name);
  if (names.empty()) return names;
  const auto find = toolchain_for(source.language).find_constants;
  std::map<std::string, std::vector<Patch>> patches;
  for (const ConstantsValue& each :
       find != nullptr ? find(source, names, workshop) : constants_by_tokens(source, names)) {
    patches[each.file].push_back({each.start, each.end - each.start, constants.at(each.name)});
    std::erase(names, each.name);
  }
  for (const auto& [file, changes] : patches) rewrite(source.files.at(file), changes);
  return names;
}

SnippetBuilds same_for_all(const BuildOptions& options, Build build) {
  SnippetBuilds builds{{"", std::make_shared<const Build>(std::move(build))}};
  for (const Snippet& snippet : options.snippets) builds[snippet.id()] = builds.at("");
  return builds;
}

SnippetBuilds build_target(const Submission& student, const Suite& suite, const Submission* model,
                           const BuildOptions& options, const Rescue& rescue, Workshop& workshop) {
  Composed composed = compose(student, suite, options.target, model);
  if (options.target.has_snippets && !options.target.test_set && !toolchain_for(student.language).has_driver)
    composed.lack = Built::Lack::driver;
  if (composed.lack != Built::Lack::none)
    return same_for_all(options, {{.lack = composed.lack, .absent_files = composed.absent_files}});
  Submission& source = composed.source;
  const Strings unset = set_constants(source, options.target.constants, workshop);
  SnippetBuilds builds = options.target.test_set
                             ? same_for_all(options, build_for_tests(source, suite, model, options, workshop))
                         : options.target.has_snippets
                             ? build_snippets(source, options, rescue, workshop)
                             : same_for_all(options, build_program(source, options, rescue, workshop));
  for (const std::string& name : unset) {
    const bool is_named = std::ranges::any_of(source.files, [&](const auto& file) {
      return has(names_in(file.second.text, source.language.syntax), name);
    });
    for (auto& [id, build] : builds) {
      Build noted = *build;
      (is_named ? noted.built.unclear_constants : noted.built.absent_constants).push_back(name);
      build = std::make_shared<const Build>(std::move(noted));
    }
  }
  return builds;
}

}  // namespace grader
