#include "source/needed.hpp"

#include <set>

#include "source/names.hpp"
#include "text/glob.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

using WordSet = std::set<std::string, std::less<>>;

void add_words_of(std::string_view text, WordSet& words) {
  const auto is_of_a_name = [](char c) { return is_alphanumeric(c) || c == '_' || c == '-' || !is_ascii(c); };
  const char* const last = text.data() + text.size();
  for (const char* at = text.data(); (at = std::find_if(at, last, is_of_a_name)) != last;) {
    const char* end = std::find_if_not(at, last, is_of_a_name);
    const std::string word = lower({std::exchange(at, end), end});
    words.insert(word);
    for (const std::string_view part : split(word, '-')) words.emplace(part);
  }
}

bool is_called(const Strings& paths, const std::string& name) {
  return std::ranges::any_of(
      paths, [&](const std::string& each) { return lower(base_name(each)) == lower(base_name(name)); });
}

// The names by which other files would need it. Nothing if it may be needed with none.
std::optional<Strings> names_offered_by(const std::string& name, const std::string& text,
                                        const Language& language) {
  Strings names{without_extension(base_name(name))};
  if (names.front() == "__init__") return std::nullopt;
  const Tokens code = code_of(tokenize(text, language.syntax));
  for (std::size_t i = 0; language.imports == Imports::classes && i < code.size(); ++i) {
    if (one_of(code[i].text, {"class", "interface", "enum", "record"}))
      names.emplace_back(text_at(code, i + 1));
  }
  if (!language.is_linked()) return names;
  static const RE2 of_tests(R"(#\s*include\s*["<][^">]*\b(?:gtest|catch|doctest|unity)\w*\.h)", RE2::Latin1);
  if (RE2::PartialMatch(text, of_tests) || has_entry(code, language)) return Strings{base_name(name)};
  return std::nullopt;
}

}  // namespace

bool is_students_test(const Suite& suite, const std::string& name) {
  return std::ranges::any_of(suite.test_sets,
                             [&](const TestSet& set) { return is_called(set.students_files, name); });
}

bool is_shut_out(const Suite& suite, const std::string& name) {
  if (std::ranges::any_of(suite.excluded,
                          [&](const std::string& pattern) { return names_path(pattern, name); }))
    return true;
  if (is_called(suite.submission, name) || is_students_test(suite, name)) return false;
  // A student may well have a utils.py or a list.h of their own.
  const auto is_at = [&](const std::string& path) { return ("/" + name).ends_with("/" + path); };
  const auto is_a_test = [&](const TestSet& set) {
    return set.framework != "doctest" && std::ranges::any_of(set.files, [&](const auto& file) {
             return is_at(file.first) ||
                    (contains(lower(base_name(name)), "test") && base_name(file.first) == base_name(name));
           });
  };
  return std::ranges::any_of(suite.test_sets, is_a_test) || is_called(suite.library_names, name) ||
         std::ranges::any_of(suite.library_files, [&](const auto& file) { return is_at(file.first); });
}

void keep_what_is_needed(const Suite& suite, std::map<std::string, SourceFile>& files) {
  const bool runs_main = suite.test_sets.empty() && suite.cases.empty();
  const auto is_a_dialogue = [](const Case& each) { return !each.snippet; };
  const bool has_dialogues = runs_main || std::ranges::any_of(suite.cases, is_a_dialogue);
  Strings handed_in;
  for (const auto& [name, file] : files) handed_in.push_back(name);
  const auto is_there = [&](const std::string& asked) { return is_called(handed_in, asked); };
  if (suite.submission.empty() || !std::ranges::all_of(suite.submission, [&](const std::string& asked) {
        return is_there(asked) ||
               (!suite.test_sets.empty() && std::ranges::any_of(suite.submission, is_there) &&
                extension_of(asked).starts_with(".c"));
      }))
    return;

  WordSet words;
  for (const auto& [name, bytes] : suite.provided_files) add_words_of(bytes.substr(0, megabyte), words);
  for (const Case& each : suite.cases) add_words_of(each.snippet ? each.snippet->text : "", words);
  for (const TestSet& set : suite.test_sets) {
    for (const auto& [name, bytes] : set.files) add_words_of(bytes, words);
  }
  std::map<std::string, Strings> waiting;
  for (const auto& [name, file] : files) {
    const Language* language = language_of(suite.languages, name);
    if (language == nullptr) continue;
    const bool may_be_the_program = has_dialogues && language->needs_entry &&
                                    has_entry(code_of(tokenize(file.text, language->syntax)), *language);
    const auto names =
        is_called(suite.submission, name) || is_students_test(suite, name) || may_be_the_program
            ? std::nullopt
            : names_offered_by(name, file.text, *language);
    if (names) waiting[name] = *names;
    if (!names) add_words_of(file.text, words);
  }
  const auto is_included = [&](const std::string& name) {
    return std::ranges::any_of(files, [&](const auto& file) {
      return !waiting.contains(file.first) && contains(file.second.text, name + '"');
    });
  };
  const auto is_needed = [&](const auto& entry) {
    return std::ranges::any_of(entry.second, [&](const std::string& name) {
      return contains(name, ".") ? is_included(name) : words.contains(lower(name));
    });
  };
  for (auto found = waiting.begin(); (found = std::ranges::find_if(waiting, is_needed)) != waiting.end();) {
    add_words_of(files.at(found->first).text, words);
    waiting.erase(found);
  }
  std::erase_if(files, [&](const auto& file) { return waiting.contains(file.first); });
}

}  // namespace grader
