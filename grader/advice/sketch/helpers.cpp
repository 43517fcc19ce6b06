#include "sketch/helpers.hpp"

#include <set>

#include "sketch/outline.hpp"
#include "source/rewrite.hpp"

namespace grader {
namespace {

bool is_a_free_function(const Definition& each) {
  return each.is_function_with_body() && each.owner.empty() && !each.is_main();
}

void append_text(SourceFile& file, std::size_t offset, const std::string& text) {
  file.text.insert(offset, text);
  file.saved = encode(file.text, file.encoding).value_or(file.text);
}

// Wherever it is not a member or a part of a namespace.
void rename_function(SourceFile& file, const std::string& name, const std::string& other_name) {
  const Tokens code = code_of(tokenize(file.text));
  std::vector<Patch> patches;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].text == name && !is_qualified(code, at))
      patches.push_back(in_place_of(code[at], other_name));
  }
  rewrite(file, patches);
}

// The student's prototypes of them go at the end of the header that stands in for theirs.
void declare(const std::set<std::string>& helpers, Submission& mixed, const Submission& student) {
  for (const Definition& each : outline_of(student)) {
    if (each.body || !each.owner.empty() || !helpers.contains(each.name)) continue;
    const auto header = mixed.files.find(each.place.file);
    if (header != mixed.files.end() && header->second.is_secret())
      append_text(header->second, header->second.text.size(), "\n" + each.head + ";\n");
  }
}

}  // namespace

void part_helpers(Submission& mixed) {
  const Outline outline = outline_of(mixed);
  const auto is_students = [&](const Definition& each) {
    return mixed.files.at(each.place.file).is_students();
  };
  for (const Definition& ours : outline) {
    const auto clashes = [&](const Definition& each) {
      return is_a_free_function(each) && is_students(each) && each.name == ours.name;
    };
    if (!is_a_free_function(ours) || !mixed.files.at(ours.place.file).is_secret() ||
        mixed.language.is_header(ours.place.file) || std::ranges::none_of(outline, clashes))
      continue;
    const bool is_in_a_header = std::ranges::any_of(outline, [&](const Definition& each) {
      return each.name == ours.name && !each.body && mixed.language.is_header(each.place.file);
    });
    for (auto& [name, file] : mixed.files) {
      if (!file.is_secret() || mixed.language.is_header(name)) continue;
      const Outline own = outline_of(mixed, name);
      const auto first = std::ranges::find_if(own, &Definition::is_function_with_body);
      if (is_in_a_header && first != own.end()) append_text(file, first->start, ours.head + "; ");
      rename_function(file, ours.name, ours.name + "_of_the_reference");
    }
  }
}

void bring_helpers(Submission& mixed, const Submission& student) {
  std::set<std::string> defined;
  std::set<std::string> called;
  for (const Definition& each : outline_of(mixed)) {
    if (each.body) defined.insert(each.name);
  }
  for (const auto& [name, file] : mixed.files) {
    for (const Mention& call : file.is_students() ? calls_in(file.text, {}) : std::vector<Mention>{}) {
      if (!call.is_qualified && !defined.contains(call.name)) called.insert(call.name);
    }
  }
  for (const auto& [name, file] : student.files) {
    const Outline outline = outline_of(student, name);
    const auto is_wanted = [&](const Definition& each) {
      return is_a_free_function(each) && called.contains(each.name);
    };
    if (mixed.files.contains(name) || std::ranges::none_of(outline, is_wanted)) continue;
    SourceFile rest = file;
    std::set<std::string> helpers;
    for (auto each = outline.rbegin(); each != outline.rend(); ++each) {
      if (!each->is_function_with_body()) continue;
      if (defined.contains(each->name) || each->is_main()) {
        rewrite(rest, {{each->start, each->end - each->start, ""}});
      } else {
        helpers.insert(each->name);
      }
    }
    mixed.files[name] = std::move(rest);
    declare(helpers, mixed, student);
  }
}

}  // namespace grader
