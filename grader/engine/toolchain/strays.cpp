#include "toolchain/strays.hpp"

#include <set>

#include "source/mentions.hpp"

namespace grader {

Build build_without_strays(const Submission& submission, const BuildOptions& options,
                           const std::function<Build(const Strings& units)>& build_units) {
  Build whole = build_units(submission.units);
  if (whole.built.ok || options.target.has_snippets || options.target.test_set) return whole;
  // A script that lacks a module still builds.
  const Strings needed = submission.language.is_linked()
                             ? Strings{submission.main()}
                             : with_included_files(submission, {submission.main()});
  Strings unblamed = submission.units;
  std::erase_if(unblamed, [&](const std::string& unit) {
    return !has(needed, unit) && std::ranges::any_of(whole.built.diagnostics, [&](const Diagnostic& each) {
      return each.is_error() && each.place && each.place->file == unit;
    });
  });
  Strings fewest = submission.units;
  std::erase_if(fewest, [&](const std::string& unit) {
    return !has(needed, unit) && submission.files.at(unit).is_students();
  });
  for (const Strings& units : std::set<Strings, std::greater<>>{unblamed, fewest}) {
    if (units == submission.units) continue;
    Build build = build_units(units);
    // Then the fault is in the program itself, and a stray's errors must not hide it.
    if (!build.built.ok && units == fewest && !submission.language.needs_entry) whole = build;
    if (!build.built.ok) continue;
    std::ranges::copy_if(submission.units, std::back_inserter(build.built.left_out),
                         [&](const std::string& unit) { return !has(units, unit); });
    return build;
  }
  return whole;
}

Submission without_strays(const Build& build) {
  const Submission& source = *build.source;
  const bool is_a_script = !source.language.needs_entry && !build.options.target.has_snippets;
  const Strings imported = is_a_script ? with_included_files(source, {source.main()}) : source.units;
  Strings units = source.units;
  std::erase_if(units, [&](const std::string& unit) {
    return has(build.built.left_out, unit) || !has(imported, unit);
  });
  return with_only(source, units);
}

Submission with_only(Submission submission, const Strings& units) {
  const Strings names = submission.language.is_linked() ? with_included_files(submission, units) : units;
  std::erase_if(submission.files, [&](const auto& file) {
    return has(submission.units, file.first) && !has(names, file.first);
  });
  submission.units = units;
  return submission;
}

}  // namespace grader
