#include "explore/survey.hpp"

#include "source/file_kinds.hpp"
#include "text/regex.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

// Up to the end of the folder or the file name that has one of these words.
std::optional<std::string> marked_part(const std::string& name, const std::string& words) {
  const RE2 mark("(?i)^((?:[^/]*/)*?(?:[^/]*[-_. ])?(?:" + words + ")(?:[-_. ][^/]*)?(?:/|$))");
  std::string part;
  return RE2::PartialMatch(name, mark, &part) ? std::optional(part) : std::nullopt;
}

bool is_out_of_sight(const std::string& name) { return name.starts_with('.') || contains(name, "/."); }

const RE2& library_folder() {
  static const RE2 folder(R"(^((?:[^/]*/)*?(?:libs?|libraries|vendor|third[-_]?party|extern(?:al)?)/))");
  return folder;
}

class Surveyor {
 public:
  Surveyor(const FileSet& files, const Languages& languages) : files_(files), languages_(languages) {
    // Where pip has put packages.
    Strings installed;
    for (const auto& [name, text] : files) {
      if (std::string folder;
          RE2::PartialMatch(name, R"(^(.*/)[^/]*\.dist-info/)", &folder) && !has(installed, folder))
        installed.push_back(folder);
    }
    for (const auto& file : files) {
      const std::string& name = file.first;
      const bool is_installed =
          std::ranges::any_of(installed, [&](const std::string& each) { return name.starts_with(each); });
      if ((!is_installed || RE2::PartialMatch(name, library_folder())) &&
          !RE2::PartialMatch(name, R"((?:^|/)(?:build|target|out|cmake-build-\w+|gradle|\.mvn)/)"))
        open_.push_back(name);
    }
  }

  Survey survey() {
    take_libraries();
    take_solution();
    take_tests();
    if (found_.framework.empty()) return found_;
    take_tests_packages();
    take_starter();
    if (found_.framework == "doctest")
      found_.tests = with_examples(found_.starter.empty() ? found_.solution : found_.starter);
    if (found_.tests.empty()) return {};
    choose_submission();
    take_what_is_named();
    found_.left = take([&](const std::string& name) { return is_source(name) && !is_out_of_sight(name); });
    return found_;
  }

 private:
  Strings take(const std::function<bool(const std::string&)>& is_wanted) {
    const auto rest = std::stable_partition(open_.begin(), open_.end(), std::not_fn(is_wanted));
    Strings taken(rest, open_.end());
    open_.erase(rest, open_.end());
    return taken;
  }

  [[nodiscard]] bool is_source(const std::string& name) const {
    return may_be_source(languages_, name) && extension_of(name) != ".txt";
  }

  [[nodiscard]] bool is_in_the_language(const std::string& name) const {
    const Language& wanted = *std::ranges::find(languages_, language_, &Language::name);
    const Language* own = language_of(languages_, name);
    return own == nullptr ? has(wanted.headers, extension_of(name))
                          : own == &wanted || (own->is_linked() && wanted.is_linked());
  }

  [[nodiscard]] bool is_named_in(const Strings& names, const std::string& word) const {
    const RE2 whole("(?:^|\\W)" + RE2::QuoteMeta(word) + "(?:\\W|$)", RE2::Latin1);
    return std::ranges::any_of(
        names, [&](const std::string& name) { return RE2::PartialMatch(files_.at(name), whole); });
  }

  // Helpers have examples too. They are deeper in the folder, or another file with examples imports them.
  [[nodiscard]] Strings with_examples(Strings names) const {
    std::erase_if(names, [&](const std::string& name) { return !contains(files_.at(name), ">>> "); });
    const auto depth = [](const std::string& name) { return std::ranges::count(name, '/'); };
    Strings own;
    for (const std::string& name : names) {
      const RE2 imports("(?:from|import) " + RE2::QuoteMeta(without_extension(base_name(name))) + "\\b",
                        RE2::Latin1);
      const auto is_above_it = [&](const std::string& other) {
        return other != name && (depth(other) < depth(name) || RE2::PartialMatch(files_.at(other), imports));
      };
      const bool is_solved = std::ranges::count(found_.solution, base_name(name), base_name) > 0;
      if (is_solved || std::ranges::none_of(names, is_above_it)) own.push_back(name);
    }
    return own;
  }

  // A package that uses the framework, and has no tests, is the course's own machinery.
  void take_tests_packages() {
    static const RE2 uses(R"((?m)^(?:import|from) [^\n]*\b(?:unittest|pytest)\b)", RE2::Latin1);
    for (const auto& [name, text] : files_) {
      const std::string package = name.substr(0, name.find('/') + 1);
      const auto is_in_it = [&](const std::string& each) { return each.starts_with(package); };
      if (has(open_, name) && files_.contains(package + "__init__.py") && !is_out_of_sight(name) &&
          std::ranges::none_of(found_.tests, is_in_it) && RE2::PartialMatch(text, uses)) {
        take(is_in_it);
        found_.libraries.push_back(package);
      }
    }
  }

  void take_libraries() {
    const RE2& folder = library_folder();
    static const RE2 file(
        R"((?:^|/)(?:unity\w*\.[ch]|catch(?:_amalgamated)?\.[ch]pp|doctest\.h|[^/]*\.(?:jar|a|so|whl))$)");
    for (const std::string& name : take([&](const std::string& each) {
           return !is_out_of_sight(each) &&
                  (RE2::PartialMatch(each, folder) || RE2::PartialMatch(each, file));
         })) {
      std::string library = name;
      RE2::PartialMatch(name, folder, &library);
      if (!has(found_.libraries, library)) found_.libraries.push_back(library);
    }
  }

  [[nodiscard]] const Framework* framework_of_file(const std::string& name) const {
    const Language* language = language_of(languages_, name);
    // A script shows nothing else, and a program may have an example in its comments.
    const bool is_named_so =
        RE2::PartialMatch(name, "(?i)(?:^|[/_-])tests?[^/]*$|tests?\\.\\w+$|(?:^|/)tests?/");
    for (const Framework& each : frameworks()) {
      const auto own = std::ranges::find(languages_, each.language, &Language::name);
      if (language != nullptr && own != languages_.end() && each.name != "doctest" &&
          (own->name == language->name || (own->is_linked() && language->is_linked())) &&
          (language->needs_entry || is_named_so) &&
          RE2::PartialMatch(files_.at(name), RE2(each.telltale, RE2::Latin1)))
        return &each;
    }
    return nullptr;
  }

  void take_solution() {
    for (const char* words :
         {"solutions?|soln?|answers?|reference|exemplar", "model_?(?:answer|solution)|example"}) {
      std::optional<std::string> place;
      append(found_.solution, take([&](const std::string& name) {
               const auto part = is_source(name) && framework_of_file(name) == nullptr
                                     ? marked_part(name, words)
                                     : std::nullopt;
               // Java's packages are often under com/example.
               if (!part || !found_.solution.empty() || contains(name, "com/example/") ||
                   contains(name, "org/example/"))
                 return false;
               return folder_of(*part) == folder_of(place.emplace(place.value_or(*part)));
             }));
    }
  }

  void take_tests() {
    const Framework* chosen = nullptr;
    for (const std::string& name : open_) {
      const Framework* own = is_out_of_sight(name) ? nullptr : framework_of_file(name);
      if (own != nullptr && (chosen == nullptr || own < chosen)) chosen = own;
    }
    const auto is_python = [](const std::string& name) { return extension_of(name) == ".py"; };
    if (chosen == nullptr && std::ranges::none_of(files_, is_python, &FileSet::value_type::first)) return;
    found_.framework = chosen == nullptr ? "doctest" : chosen->name;
    language_ = chosen == nullptr ? "python" : chosen->language;
    std::erase_if(found_.solution, [&](const std::string& name) { return !is_in_the_language(name); });
    if (chosen == nullptr) return;
    // A solution or a starter may have its own copy.
    Strings names;
    for (const std::string& name : take([&](const std::string& each) {
           const Framework* own = is_out_of_sight(each) ? nullptr : framework_of_file(each);
           return own != nullptr && own->language == language_;
         })) {
      if (!has(names, base_name(name))) names.push_back(base_name(found_.tests.emplace_back(name)));
    }
    for (const std::string& name : found_.tests) note_switches(files_.at(name), *chosen);
    append(found_.tests, take([&](const std::string& name) {
             const bool is_a_main = contains(files_.at(name), "CONFIG_MAIN") || contains(name, "run_tests");
             return !is_out_of_sight(name) && !is_a_main &&
                    (base_name(name) == "conftest.py" || (RE2::PartialMatch(name, "(?:^|/)tests?/") &&
                                                          (!is_source(name) || is_in_the_language(name))));
           }));
  }

  void note_switches(const std::string& text, const Framework& framework) {
    static const RE2 guard(R"(#\s*if(?:def\s+|\s+defined[\s(]+)(\w+)[^#]*\bTEST)");
    std::string macro;
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, guard, &macro);) {
      if (!has(found_.defines, macro) && !macro.starts_with('_')) found_.defines.push_back(macro);
    }
    found_.has_skipped_tests =
        found_.has_skipped_tests || RE2::PartialMatch(text, RE2(framework.skip_mark, RE2::Latin1));
  }

  void take_starter() {
    const auto may_be = [&](const std::string& name) {
      return is_in_the_language(name) && !is_out_of_sight(name) &&
             !contains(files_.at(name), "CONFIG_MAIN") &&
             !one_of(base_name(name), {"setup.py", "run_tests.py", "module-info.java"});
    };
    found_.starter = take([&](const std::string& name) {
      const auto part = marked_part(name, "starter|skeleton|stubs?|template|handout");
      return may_be(name) && part && part->ends_with('/');
    });
    if (found_.starter.empty()) found_.starter = take(may_be);
  }

  // Those of the starter that the solution has too, if under another name; and others that the tests name.
  void choose_submission() {
    const auto stem = [](const std::string& name) { return without_extension(base_name(name)); };
    const auto is_solved = [&](const std::string& name) {
      return std::ranges::any_of(found_.solution,
                                 [&](const std::string& each) { return stem(each) == stem(name); });
    };
    const bool goes_by_name = std::ranges::any_of(found_.starter, is_solved);
    Strings asked = found_.starter;
    std::erase_if(asked, [&](const std::string& name) {
      return goes_by_name                    ? !is_solved(name)
             : found_.framework == "doctest" ? !has(found_.tests, name)
                                             : !is_named_in(found_.tests, stem(name));
    });
    // One solution under another name stands for one file, or for a header and its source.
    const auto has_its_tests = [&](const std::string& name) {
      return contains(stem(found_.tests.front()), stem(name));
    };
    if (!goes_by_name && !found_.solution.empty() && std::ranges::any_of(asked, has_its_tests))
      std::erase_if(asked, std::not_fn(has_its_tests));
    for (const std::string& name : std::exchange(found_.starter, asked)) {
      if (!has(asked, name)) open_.push_back(name);
    }
    for (const std::string& name : found_.solution) {
      const auto is_its_start = [&](const std::string& each) { return stem(each) == stem(name); };
      if (is_named_in(found_.tests, stem(name)) && std::ranges::none_of(asked, is_its_start) &&
          (goes_by_name || found_.starter.empty()))
        asked.push_back(name);
    }
    for (const std::string& name : asked) {
      const auto part =
          marked_part(name, "starter|skeleton|stubs?|template|handout|solutions?|soln?|answers?|reference");
      found_.submission.push_back(language_ == "java"            ? base_name(name)
                                  : part && part->ends_with('/') ? name.substr(part->size())
                                                                 : name);
    }
  }

  // Whatever the tests or the program name, and whatever that names in turn.
  void take_what_is_named() {
    for (Strings naming = found_.tests; !naming.empty();) {
      append(naming, found_.solution);
      append(naming, found_.starter);
      naming = take([&](const std::string& name) {
        const std::string stem = without_extension(base_name(name));
        return !is_out_of_sight(name) &&
               (is_source(name) ? is_in_the_language(name) && is_named_in(naming, stem)
                                : contains(name, ".") && extension_of(name) != ".md" &&
                                      is_named_in(naming, base_name(name)));
      });
      append(found_.provided, naming);
    }
  }

  const FileSet& files_;
  const Languages& languages_;
  Strings open_;
  std::string language_;
  Survey found_;
};

}  // namespace

Survey survey_of(const FileSet& files, const Languages& languages) {
  return Surveyor(files, languages).survey();
}

}  // namespace grader
