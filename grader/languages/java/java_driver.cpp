#include "languages/java/java_driver.hpp"

#include <fmt/format.h>

#include "languages/java/layout.hpp"
#include "model/patch.hpp"
#include "source/names.hpp"
#include "source/rewrite.hpp"
#include "text/regex.hpp"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

// What stands before the names of its classes.
std::string prefix_of(const std::string& package_line) {
  return package_line.empty() ? ""
                              : replace_all(join(words_of(package_line), ""), ";", ".")
                                    .substr(std::string_view("package").size());
}

// Of the student's, and standing in no other. Empty if none has a method of that name.
std::string class_with(std::string_view method, const Submission& source) {
  for (const std::string& unit : source.units) {
    const Tokens code =
        source.files.at(unit).is_students() ? code_of(tokenize(source.text_of(unit))) : Tokens{};
    std::string owner;
    int depth = 0;
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (depth == 0 && one_of(code[i].text, {"class", "interface", "enum", "record"}))
        owner = text_at(code, i + 1);
      depth += code[i].text == "{" ? 1 : code[i].text == "}" ? -1 : 0;
      const bool follows_a_type =
          i > 0 && (code[i - 1].kind == Token::Kind::word || code[i - 1].text.ends_with(']') ||
                    code[i - 1].text.ends_with('>'));
      if (depth == 1 && follows_a_type && code[i].text == method && text_at(code, i + 1) == "(") return owner;
    }
  }
  return "";
}

// A call need not name the class, so that one suite serves every language.
std::string with_class_names(const std::string& call, const Submission& source) {
  const Tokens code = code_of(tokenize(call));
  std::vector<Patch> patches;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool is_bare =
        i == 0 || (!one_of(code[i - 1].text, {".", ">"}) && code[i - 1].kind != Token::Kind::word);
    const std::string owner = is_bare && code[i].kind == Token::Kind::word && text_at(code, i + 1) == "("
                                  ? class_with(code[i].text, source)
                                  : "";
    if (!owner.empty()) patches.push_back({code[i].offset, 0, owner + "."});
  }
  return patched(call, patches);
}

struct Home {
  JavaType type;
  std::string package_line;
};

// The classes that a snippet names, or whose methods it calls.
std::vector<Home> homes_for(const Snippet& snippet, const std::vector<Home>& all, const Submission& source) {
  if (all.empty()) return {};
  const std::string text =
      snippet.kind == Snippet::Kind::call ? with_class_names(snippet.text, source) : snippet.text;
  const Tokens code = code_of(tokenize(text));
  std::vector<Home> named;
  std::ranges::copy_if(all, std::back_inserter(named), [&](const Home& each) {
    return std::ranges::find(code, each.type.name, &Token::text) != code.end();
  });
  return named;
}

// Snippets go where they reach most: a class that is not public can be named only in its own package.
std::string package_for(const std::vector<Snippet>& snippets, const std::vector<Home>& all,
                        const Submission& source) {
  std::string best = package_line_of(source.text_of(source.main()));
  std::map<std::string, std::size_t> uses;
  for (const Snippet& snippet : snippets) {
    for (const Home& home : homes_for(snippet, all, source)) {
      if (++uses[prefix_of(home.package_line)] > uses[prefix_of(best)]) best = home.package_line;
    }
  }
  return best;
}

// Empty where all of the program is in one package, as it mostly is.
std::vector<Home> homes_in(const Submission& source) {
  std::vector<Home> all;
  for (const std::string& unit : source.units) {
    const std::string& text = source.files.at(unit).text;
    for (JavaType& type : types_in(code_of(tokenize(text))))
      all.push_back({std::move(type), package_line_of(text)});
  }
  const auto is_with_the_first = [&](const Home& each) {
    return prefix_of(each.package_line) == prefix_of(all.front().package_line);
  };
  return std::ranges::all_of(all, is_with_the_first) ? std::vector<Home>{} : all;
}

// Of the public classes in other packages, unless the name is taken.
std::string imports_for(const std::vector<Home>& named, const std::string& package_line,
                        std::string imports) {
  for (const Home& home : named) {
    const auto is_at_hand = [&](const Home& each) {
      return each.type.name == home.type.name && prefix_of(each.package_line) == prefix_of(package_line);
    };
    if (home.type.is_public && !home.package_line.empty() && std::ranges::none_of(named, is_at_hand) &&
        !contains(imports, "." + home.type.name + ";"))
      imports += fmt::format(" import {}{};", prefix_of(home.package_line), home.type.name);
  }
  return imports;
}

}  // namespace

Submission with_java_driver(Submission source, const BuildOptions& options) {
  static const RE2 import(R"((?m)^\s*(import\s[^;\n]*;))");
  const std::vector<Home> homes = homes_in(source);
  const std::string package = package_for(options.snippets, homes, source);
  const bool compares = options.purpose == BuildOptions::Purpose::equality;
  Strings instructors;
  for (auto& [name, file] : source.files) {
    if (options.target.sees_private) remove_word(file, source.language.syntax, "private");
    for (const JavaType& type : file.owner == SourceFile::Owner::provided
                                    ? types_in(code_of(tokenize(file.text)))
                                    : std::vector<JavaType>{})
      instructors.push_back(prefix_of(package_line_of(file.text)) + type.name);
  }
  for (const Snippet& snippet : options.snippets) {
    std::string imports = "import java.util.*; import java.io.*;";
    // A student's class would win over those.
    for (const std::string& name :
         words_of("List Map Set Stack Queue Deque ArrayList LinkedList HashMap HashSet Arrays Random")) {
      const auto is_it = [&](const std::string& each) {
        return each == name || each.starts_with(name + "::") || each.ends_with("." + name);
      };
      if (!options.functions.empty() && contains(snippet.text, name) && !contains(snippet.text, "import") &&
          std::ranges::none_of(options.functions, is_it) && std::ranges::none_of(instructors, is_it))
        imports += " import java.util." + name + ";";
    }
    const std::string value =
        fmt::format("{}{}\n{}", compares ? "grader_support.grader_driver_equality.equalsWhenEdited(" : "",
                    snippet.kind == Snippet::Kind::call ? with_class_names(snippet.text, source) : "",
                    compares ? ")" : "");
    std::string body =
        snippet.kind == Snippet::Kind::call ? "grader_returns(() -> " + value + ");" : snippet.text;
    for (std::string line; RE2::PartialMatch(body, import, &line) && RE2::Replace(&body, import, "");)
      imports += line;
    imports = imports_for(homes_for(snippet, homes, source), package, std::move(imports));
    source.files[source.units.emplace_back(name_for(snippet) + ".java")] =
        generated_file(fmt::format("{} {} public class {} extends grader_support.grader_driver {{ protected "
                                   "void grader_run() throws java.lang.Throwable {{ {}\n}} }}\n",
                                   package, imports, name_for(snippet), body));
  }
  source.units.insert(source.units.begin(), {"grader_driver.java", "grader_driver_values.java"});
  source.files["grader_driver.java"] = generated_file(
      replace_all(replace_all(toolchain_file("java/grader_driver.java"), "{package}", prefix_of(package)),
                  "{classes}", join(instructors, " ")));
  source.files["grader_driver_values.java"] =
      generated_file(toolchain_file("java/grader_driver_values.java"));
  if (compares)
    source.files[source.units.emplace_back("grader_driver_equality.java")] =
        generated_file(toolchain_file("java/grader_driver_equality.java"));
  return source;
}

void note_borrowed_classes(Build& build, const BuildOptions& options) {
  Strings own;
  for (const auto& entry : fs::recursive_directory_iterator(*build.folder))
    own.push_back(entry.path().filename());
  for (const Snippet& snippet : options.snippets) {
    for (const std::string& name : names_to_be_own(snippet, {}, options.functions)) {
      if (has(options.functions, name) && name[0] != lower(name)[0] && !has(own, name + ".class"))
        build.borrowed[snippet.id()] = name;
    }
  }
}

}  // namespace grader
