#include "source/test_files.hpp"

#include "model/patch.hpp"
#include "source/tokens.hpp"

namespace grader {
namespace {

std::string only_newlines(std::string_view text) {
  // Braces would make a list of two characters.
  std::string newlines(static_cast<std::size_t>(std::ranges::count(text, '\n')), '\n');
  return newlines;
}

std::string without_indented(std::string_view text, const ListedTest& test) {
  Strings lines = lines_of(text);
  for (int line = test.place.line; line <= std::min<int>(test.last_line, static_cast<int>(lines.size()));
       ++line) {
    std::string& each = lines[static_cast<std::size_t>(line - 1)];
    each = line == test.place.line ? each.substr(0, each.find_first_not_of(" \t")) + "pass" : "";
  }
  return join(lines, "\n") + "\n";
}

// The code around a docstring may be the model solution.
std::string only_the_lines_of(const std::vector<ListedTest>& tests, const std::string& name,
                              std::string_view text) {
  std::string kept;
  int line = 0;
  for (const std::string& each : lines_of(text)) {
    const auto holds_it = [&, at = ++line](const ListedTest& test) {
      return test.place.file == name && at >= test.place.line && at <= test.last_line;
    };
    kept += (std::ranges::any_of(tests, holds_it) ? each : "") + "\n";
  }
  return kept;
}

// In Java a test's data may be in its annotations. In C its name is needed elsewhere.
std::string without_braced(const std::string& text, const ListedTest& test, const Language& language) {
  for (const BracedFunction& each : braced_functions_in(text)) {
    if (each.first_line != test.place.line || each.last_line != test.last_line) continue;
    const std::size_t size = each.end - each.start;
    return language.is_linked()
               ? with_body(text, each, "")
               : patched(text, {{each.start, size, only_newlines(text.substr(each.start, size))}});
  }
  return text;
}

}  // namespace

std::vector<BracedFunction> braced_functions_in(std::string_view text) {
  const Tokens code = statements_of(tokenize(text));
  std::vector<BracedFunction> functions;
  std::size_t first = 0;
  std::string_view name;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string_view token = code[at].text;
    if (token == "(") {
      if (text_at(code, at - 2) != "@" && text_at(code, at - 1) != "TEST_SUITE") name = text_at(code, at - 1);
      at = closing(code, at);
    } else if (one_of(token, {"class", "struct", "enum", "record", "namespace"}) &&
               text_at(code, at - 1) != ".") {
      name = {};
    } else if (token == "{" && !name.empty()) {
      const std::size_t open = std::exchange(at, closing(code, at));
      functions.push_back({std::string(std::exchange(name, {})), code[first].line, code[at].line,
                           code[first].offset, code[open].offset, code[at].end()});
      first = at + 1;
    } else if (one_of(token, {"{", "}", ";"})) {
      std::tie(first, name) = std::pair(at + 1, std::string_view());
    }
  }
  return functions;
}

std::string with_body(std::string_view text, const BracedFunction& function, std::string_view statement) {
  const std::size_t size = function.end - function.body;
  return patched(text,
                 {{function.body, size,
                   "{" + std::string(statement) + only_newlines(text.substr(function.body, size)) + "}"}});
}

FileSet without_tests(const TestSet& set, const std::vector<ListedTest>& tests, const Languages& languages) {
  FileSet files = set.files;
  std::vector<ListedTest> others = set.listed.value_or(std::vector<ListedTest>{});
  std::erase_if(others, [&](const ListedTest& each) {
    return std::ranges::count(tests, each.place, &ListedTest::place) > 0;
  });
  for (const ListedTest& test : tests) {
    const auto file = files.find(test.place.file);
    const Language* language = language_of(languages, test.place.file);
    if (file == files.end() || test.place.line < 1) continue;
    const std::string text = decode(file->second).text;
    file->second = language != nullptr && language->syntax.has_braces()
                       ? without_braced(text, test, *language)
                       : without_indented(text, test);
  }
  // A file that has no other tests goes with its tables and helpers, unless another file needs it.
  for (const ListedTest& test : tests) {
    const std::string& name = test.place.file;
    const auto is_in_it = [&](const ListedTest& each) { return each.place.file == name; };
    const auto names_it = [&](const auto& file) {
      return file.first != name && contains(file.second, without_extension(base_name(name)));
    };
    if (std::ranges::none_of(others, is_in_it) && std::ranges::none_of(files, names_it)) files.erase(name);
  }
  for (auto& [name, text] : files) {
    if (set.framework == "doctest" && set.listed && extension_of(name) == ".py")
      text = only_the_lines_of(others, name, text);
  }
  return files;
}

std::string code_of_test(const ListedTest& test, std::string_view text, int line) {
  if (test.place.line < 1) return "";
  const Strings lines = lines_of(text);
  const bool is_in_it = line >= test.place.line && line <= test.last_line;
  std::string code;
  std::size_t margin = std::string::npos;
  std::ptrdiff_t open = 0;
  for (int at = test.place.line; at <= std::min<int>(test.last_line, static_cast<int>(lines.size())); ++at) {
    const std::string& each = lines[static_cast<std::size_t>(at - 1)];
    if (trim(each).empty()) continue;
    margin = std::min(margin, each.find_first_not_of(" \t"));
    code += each.substr(margin) + "\n";
    open += std::ranges::count(each, '(') - std::ranges::count(each, ')');
    if (is_in_it && at >= line && open <= 0) break;
  }
  return code;
}

}  // namespace grader
