#include "sketch/rescue.hpp"

#include <fmt/format.h>

#include "sketch/helpers.hpp"
#include "source/compose.hpp"
#include "source/rewrite.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

// Leaves a main program that does nothing and, where programs are linked, has another name.
void remove_main(SourceFile& file, const Language& language) {
  if (!language.needs_entry) return;
  const std::string other_name = "unused_main_" + digest_of(file.text).substr(0, 8);
  std::vector<Patch> patches;
  for (const Definition& each : outline_of(file.text, language.syntax)) {
    if (!each.is_main() || !each.body) continue;
    if (!language.is_linked()) patches.push_back({*each.body, each.end - *each.body, "{}"});
    if (language.is_linked() && each.owner.empty())
      patches.push_back(
          {each.start, each.end - each.start, fmt::format("int {}() {{ return 0; }}", other_name)});
  }
  // Beginners call main() to start again.
  const Tokens code = language.is_linked() && !patches.empty() ? code_of(tokenize(file.text)) : Tokens{};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].text == "main" && text_at(code, at + 1) == "(")
      patches.push_back(in_place_of(code[at], other_name));
  }
  rewrite(file, patches);
}

// For a student who includes a source file where its header would do.
SourceFile declarations_of(const Submission& source, const std::string& name) {
  const std::string& whole = source.text_of(name);
  std::string text;
  for (const Token& token : code_of(tokenize(whole))) {
    if (token.kind == Token::Kind::header &&
        (token.text[0] == '<' || source.language.is_header(header_name(token))))
      text += "#include " + std::string(token.text) + "\n";
  }
  const bool has_own_header = contains(text, "\"");
  if (contains(whole, "using namespace std;")) text += "using namespace std;\n";
  for (const Definition& each : has_own_header ? Outline{} : outline_of(source, name)) {
    if (each.is_function_with_body() && each.owner.empty() && !each.is_main() &&
        !each.head.starts_with("static"))
      text += each.head + ";\n";
  }
  return {.saved = text, .text = text, .owner = SourceFile::Owner::provided};
}

bool is_a_clash_with_its_declaration(const Diagnostic& error) {
  static const RE2 clash(
      "no declaration matches|does not match any|conflicting (?:types|declaration)|ambiguating new "
      "declaration|"
      "differs? (?:only in their return type|from that in the declaration)|definition of "
      "implicitly.declared");
  return RE2::PartialMatch(error.text, clash);
}

void sort_out_helpers(Submission& mixed, const Submission& student) {
  for (const auto& [name, file] : std::map(mixed.files)) {
    const auto names_it = [&, &name = name](const auto& other) {
      return other.second.is_students() && is_named_by(mixed, other.first, name);
    };
    if (file.is_secret() && !mixed.language.is_header(name) && std::ranges::any_of(mixed.files, names_it))
      mixed.files[folder_of(student.main()) + base_name(name)] = declarations_of(mixed, name);
  }
  part_helpers(mixed);
  bring_helpers(mixed, student);
}

}  // namespace

bool make_room(Submission& source, const Submission& student, bool has_snippets) {
  const auto before = source.files;
  const std::string entry = source.main();
  if (source.language.is_linked() &&
      std::ranges::any_of(before, [](const auto& file) { return file.second.is_secret(); }))
    sort_out_helpers(source, student);
  for (auto& [name, file] : source.files) {
    if (has_snippets || (file.is_students() && !before.at(entry).is_students()))
      remove_main(file, source.language);
  }
  if (source.files.size() != before.size()) choose_units(source, entry);
  return source.files != before;
}

bool remove_definition_at(Submission& source, const Diagnostic& error) {
  const Place place = error.place.value_or(Place{source.main(), 0});
  SourceFile& file = source.files.at(place.file);
  const std::string before = file.text;
  for (const Definition& each : outline_of(source, place.file)) {
    if (each.kind != Definition::Kind::function || !each.holds(place.line)) continue;
    if (each.is_main()) remove_main(file, source.language);
    if (!each.is_main() && is_a_clash_with_its_declaration(error))
      rewrite(file, {{each.start, each.end - each.start, ""}});
    if (file.text != before) return true;
  }
  return false;
}

bool needs_file(const Submission& source, const Snippet& snippet, const std::string& file) {
  const Strings wanted = names_in(snippet.text, source.language.syntax);
  const Outline outline = outline_of(source);
  const auto is_wanted_from = [&](const Definition& each, bool this_file) {
    return each.body && (each.place.file == file) == this_file && has(wanted, each.name) && !each.is_main();
  };
  return std::ranges::any_of(outline, [&](const Definition& each) { return is_wanted_from(each, true); }) ||
         std::ranges::none_of(outline, [&](const Definition& each) { return is_wanted_from(each, false); });
}

}  // namespace grader
