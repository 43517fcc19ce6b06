#include "toolchain/salvage.hpp"

#include "source/compose.hpp"
#include "source/names.hpp"

namespace grader {
namespace {

using Snippets = std::vector<Snippet>;

class Salvager {
 public:
  Salvager(Submission source, BuildOptions options, const Rescue& rescue, Workshop& workshop)
      : source_(std::move(source)), options_(std::move(options)), rescue_(rescue), workshop_(workshop) {}

  void refuse(const Snippet& snippet, Unfit unfit) {
    builds[snippet.id()] =
        std::make_shared<const Build>(Build{{.unfit = std::move(unfit), .set_aside = set_aside_}});
  }

  void solve(Snippets snippets) {
    if (snippets.empty() && (options_.purpose != BuildOptions::Purpose::inspect || builds.contains("")))
      return;
    const auto build = attempt(snippets);
    if (build->built.ok && !build->undefined.empty() && options_.target.student_files && make_room())
      return solve(std::move(snippets));
    if (build->built.ok || build->built.stopped) return assign(snippets, build);
    const auto is_in_a_file = [](const Diagnostic& each) { return each.is_error() && each.snippet.empty(); };
    const auto& diagnostics = build->built.diagnostics;
    if (!files_build_ && (std::ranges::any_of(diagnostics, is_in_a_file) ||
                          std::ranges::none_of(diagnostics, &Diagnostic::is_error))) {
      if (make_room()) return solve(std::move(snippets));
      const auto alone = snippets.empty() ? build : attempt({});
      files_build_ = alone->built.ok;
      if (!files_build_) return work_around(std::move(snippets), alone);
    }
    const std::size_t blamed = std::erase_if(snippets, [&](const Snippet& snippet) {
      const auto error = std::ranges::find_if(diagnostics, [&](const Diagnostic& each) {
        return each.is_error() && each.snippet == snippet.id();
      });
      if (error != diagnostics.end()) refuse(snippet, {error->subject, error->text});
      return error != diagnostics.end();
    });
    if (blamed > 0) return solve(std::move(snippets));
    if (snippets.size() <= 1) return assign(snippets, build);
    const auto middle = snippets.begin() + std::ssize(snippets) / 2;
    solve({snippets.begin(), middle});
    solve({middle, snippets.end()});
  }

  SnippetBuilds builds;

 private:
  std::shared_ptr<const Build> attempt(const Snippets& snippets) {
    options_.snippets = snippets;
    Build build = build_source(source_, options_, workshop_);
    build.built.set_aside = set_aside_;
    return std::make_shared<const Build>(std::move(build));
  }

  void assign(const Snippets& snippets, const std::shared_ptr<const Build>& build) {
    for (const Snippet& snippet : snippets) {
      builds[snippet.id()] = build;
      if (build->borrowed.contains(snippet.id())) refuse(snippet, {build->borrowed.at(snippet.id())});
    }
    auto& fullest = builds[""];
    const auto worth = [](const Build& each) {
      return std::pair(each.built.ok, each.options.snippets.size());
    };
    if (!fullest || worth(*build) > worth(*fullest)) fullest = build;
  }

  // The rules are about the main program too, so for them it stays unless it is at fault.
  bool make_room() {
    return rescue_.make_room && options_.purpose != BuildOptions::Purpose::inspect &&
           !std::exchange(has_made_room_, true) && rescue_.make_room(source_);
  }

  void work_around(Snippets snippets, const std::shared_ptr<const Build>& failed) {
    constexpr std::size_t most_taken_out = 12;
    const auto& diagnostics = failed->built.diagnostics;
    const auto error = std::ranges::find_if(
        diagnostics, [](const Diagnostic& each) { return each.is_error() && each.place; });
    if (!rescue_.make_room || error == diagnostics.end() || set_aside_.size() == most_taken_out)
      return assign(snippets, failed);
    const std::string file = error->place->file;
    if (!rescue_.remove_definition_at(source_, *error)) {
      const bool has_other_source = std::ranges::any_of(source_.files, [&](const auto& each) {
        return each.first != file && (each.second.is_students() || !source_.language.is_header(each.first));
      });
      if (!has_other_source || source_.language.is_header(file)) return assign(snippets, failed);
      const auto rest = std::stable_partition(snippets.begin(), snippets.end(), [&](const Snippet& each) {
        return rescue_.needs_file(source_, each, file);
      });
      assign({snippets.begin(), rest}, failed);
      snippets.erase(snippets.begin(), rest);
      builds.erase("");
      const std::string entry = source_.main();
      source_.files.erase(file);
      choose_units(source_, entry == file ? source_.files.begin()->first : entry);
    }
    set_aside_.push_back(*error);
    solve(std::move(snippets));
  }

  Submission source_;
  BuildOptions options_;
  const Rescue& rescue_;
  Workshop& workshop_;
  bool has_made_room_ = false;
  bool files_build_ = false;
  std::vector<Diagnostic> set_aside_;
};

}  // namespace

SnippetBuilds build_snippets(Submission source, const BuildOptions& options, const Rescue& rescue,
                             Workshop& workshop) {
  const Syntax syntax = source.language.syntax;
  Strings written;
  for (const auto& [name, file] : source.files) written.push_back(file.text);
  const auto is_nowhere = [&](const std::string& name) {
    return std::ranges::none_of(written, [&](const std::string& text) { return contains(text, name); });
  };
  Salvager salvager(std::move(source), options, rescue, workshop);
  Snippets possible;
  for (const Snippet& snippet : options.snippets) {
    const Strings needed = names_to_be_own(snippet, syntax, options.functions);
    if (const auto name = std::ranges::find_if(needed, is_nowhere); name != needed.end()) {
      salvager.refuse(snippet, {*name});
    } else if (!has(possible, snippet)) {
      possible.push_back(snippet);
    }
  }
  salvager.solve(std::move(possible));
  return std::move(salvager.builds);
}

}  // namespace grader
