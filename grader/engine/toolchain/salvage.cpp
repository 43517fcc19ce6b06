#include "toolchain/salvage.hpp"

#include "source/compose.hpp"
#include "source/rewrite.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

using Snippets = std::vector<Snippet>;

// Outside any function, a name may also be given to a lambda, to another function, or by a macro.
void add_other_names(const std::string& text, const Syntax& syntax, std::set<std::string>& names) {
  const Outline outline = outline_of(text, syntax);
  const Tokens code = code_of(tokenize(text, syntax));
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool is_in_a_function = std::ranges::any_of(outline, [&](const Definition& each) {
      return each.kind == Definition::Kind::function && code[i].offset >= each.start &&
             code[i].offset < each.end;
    });
    const std::string value(text_at(code, i + 2));
    const bool is_given =
        syntax.has_braces() ? text_at(code, i + 1) != "(" && !one_of(text_at(code, i - 1), {".", "->", "::"})
                            : text_at(code, i + 1) == "=" && (value == "lambda" || names.contains(value));
    if (code[i].in_directive ? text_at(code, i - 1) == "define" : is_given && !is_in_a_function)
      names.emplace(code[i].text);
  }
}

std::set<std::string> names_given_in(const Submission& source) {
  std::set<std::string> names;
  for (const Definition& each : outline_of(source)) {
    if (each.body) names.insert(each.name);
  }
  for (const auto& [name, file] : source.files) add_other_names(file.text, source.language.syntax, names);
  return names;
}

// A student may happen to have a `show` too. It is meant only if the task has it, or nothing says what that
// has.
Strings own_shows_in(const Submission& source, const Strings& functions) {
  Strings names;
  for (const Definition& each : outline_of(source)) {
    if (one_of(each.name, {"show", "show_array"}) && each.owner.empty() &&
        (functions.empty() || !source.files.at(each.place.file).is_students() ||
         std::ranges::count(functions, each.name,
                            [](const std::string& one) { return one.substr(0, one.find('(')); }) > 0))
      names.push_back(each.name);
  }
  return names;
}

// The library may have a function of the same name, such as std::gcd, which must not earn the marks.
std::optional<std::string> missing_function(const Snippet& snippet, const Syntax& syntax,
                                            const std::set<std::string>& given, const Strings& functions) {
  const std::vector<Mention> calls =
      snippet.kind == Snippet::Kind::signature ? std::vector<Mention>{} : calls_in(snippet.text, syntax);
  for (const Mention& call : calls) {
    const auto is_it = [&](const std::string& signature) {
      return signature.starts_with(call.name + "(") || signature == call.name;
    };
    const bool must_be_own =
        std::ranges::any_of(functions, is_it) ||
        (functions.empty() && snippet.kind == Snippet::Kind::call && calls.size() == 1 &&
         snippet.text.starts_with(call.name) &&
         std::ranges::none_of(items_in_brackets(tokenize(snippet.text, syntax), 1, false),
                              [&](const Tokens& item) {
                                return item.front().kind == Token::Kind::word &&
                                       given.contains(std::string(item.front().text));
                              }));
    if (must_be_own && !call.is_qualified && !given.contains(call.name)) return call.name;
  }
  return std::nullopt;
}

bool is_a_clash_with_its_declaration(const Diagnostic& error) {
  static const RE2 clash(
      "no declaration matches|does not match any|conflicting (?:types|declaration)|ambiguating new "
      "declaration|"
      "differs? (?:only in their return type|from that in the declaration)|definition of "
      "implicitly.declared");
  return RE2::PartialMatch(error.text, clash);
}

class Salvager {
 public:
  Salvager(Submission source, BuildOptions options, Workshop& workshop)
      : source_(std::move(source)), options_(std::move(options)), workshop_(workshop) {}

  void refuse(const Snippet& snippet, Unfit unfit) {
    builds[snippet.id()] =
        std::make_shared<const Build>(Build{{.unfit = std::move(unfit), .set_aside = set_aside_}});
  }

  void solve(Snippets snippets) {
    if (snippets.empty() && (options_.purpose != BuildOptions::Purpose::inspect || builds.contains("")))
      return;
    const auto build = attempt(snippets);
    if (build->built.ok || build->built.stopped) return assign(snippets, build);
    const auto is_in_a_file = [](const Diagnostic& each) { return each.is_error() && each.snippet.empty(); };
    const auto& diagnostics = build->built.diagnostics;
    if (!files_build_ && (std::ranges::any_of(diagnostics, is_in_a_file) ||
                          std::ranges::none_of(diagnostics, &Diagnostic::is_error))) {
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
    for (const Snippet& snippet : snippets) builds[snippet.id()] = build;
    auto& fullest = builds[""];
    const auto worth = [](const Build& each) {
      return std::pair(each.built.ok, each.options.snippets.size());
    };
    if (!fullest || worth(*build) > worth(*fullest)) fullest = build;
  }

  // A main program, or a definition that is not as its header declares it, is taken out by itself.
  bool remove_definition_at(const Diagnostic& error) {
    SourceFile& file = source_.files.at(error.place->file);
    const std::string before = file.text;
    for (const Definition& each : outline_of(source_, error.place->file)) {
      if (each.kind != Definition::Kind::function || !each.holds(error.place->line)) continue;
      if (each.is_main()) remove_main(file, source_.language);
      if (!each.is_main() && is_a_clash_with_its_declaration(error)) remove_definition(file, each);
      if (file.text != before) return true;
    }
    return false;
  }

  // Those that call something which only this file defines.
  [[nodiscard]] bool needs_file(const Snippet& snippet, const std::string& file) const {
    const Strings wanted = names_in(snippet.text, source_.language.syntax);
    const Outline outline = outline_of(source_);
    const auto is_wanted_from = [&](const Definition& each, bool this_file) {
      return each.body && (each.place.file == file) == this_file && has(wanted, each.name) && !each.is_main();
    };
    return std::ranges::any_of(outline, [&](const Definition& each) { return is_wanted_from(each, true); }) ||
           std::ranges::none_of(outline, [&](const Definition& each) { return is_wanted_from(each, false); });
  }

  void work_around(Snippets snippets, const std::shared_ptr<const Build>& failed) {
    constexpr std::size_t most_taken_out = 12;
    const auto& diagnostics = failed->built.diagnostics;
    const auto error = std::ranges::find_if(
        diagnostics, [](const Diagnostic& each) { return each.is_error() && each.place; });
    if (error == diagnostics.end() || set_aside_.size() == most_taken_out) return assign(snippets, failed);
    const std::string file = error->place->file;
    if (!remove_definition_at(*error)) {
      const bool has_other_source = std::ranges::any_of(source_.files, [&](const auto& each) {
        return each.first != file &&
               (each.second.is_students() || !has(source_.language.headers, extension_of(each.first)));
      });
      if (!has_other_source || has(source_.language.headers, extension_of(file)))
        return assign(snippets, failed);
      const auto rest = std::stable_partition(snippets.begin(), snippets.end(),
                                              [&](const Snippet& each) { return needs_file(each, file); });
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
  Workshop& workshop_;
  bool files_build_ = false;
  std::vector<Diagnostic> set_aside_;
};

}  // namespace

SnippetBuilds build_snippets(Submission source, const BuildOptions& options, const Strings& functions,
                             Workshop& workshop) {
  const std::set<std::string> given = names_given_in(source);
  const Language language = source.language;
  for (auto& [name, file] : source.files) {
    // The driver starts in its place anyway, so one that the preprocessor has a hand in stays until it fails.
    if (options.purpose != BuildOptions::Purpose::inspect && !main_holds_directives(file, language))
      remove_main(file, language);
  }
  BuildOptions chosen = options;
  chosen.own_shows = own_shows_in(source, functions);
  Salvager salvager(std::move(source), std::move(chosen), workshop);
  Snippets possible;
  for (const Snippet& snippet : options.snippets) {
    if (const auto name = missing_function(snippet, language.syntax, given, functions)) {
      salvager.refuse(snippet, {*name});
    } else if (!has(possible, snippet)) {
      possible.push_back(snippet);
    }
  }
  salvager.solve(std::move(possible));
  return std::move(salvager.builds);
}

}  // namespace grader
