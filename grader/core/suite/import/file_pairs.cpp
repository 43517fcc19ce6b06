#include <fmt/format.h>

#include "source/file_kinds.hpp"
#include "suite/import/import.hpp"
#include "text/decode.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

struct FilePair {
  std::string input;
  std::string output;
};

// "a.in" and "a.out", "input1.txt" and "output1.txt", or "in/1.txt" and "out/1.txt", in any letter case.
void collect_pairs(const std::string& folder, const std::string& top, const Files& files,
                   std::map<std::string, FilePair>& pairs) {
  static const RE2 side(
      R"((?i)^(|.*[^a-z])(in|input|inputs|stdin|out|output|outputs|stdout|expected)([^a-z].*|)$)",
      RE2::Latin1);
  for (const std::string& path : files.list(folder).value_or(Strings{})) {
    if (base_name(path).starts_with('.')) continue;
    // A link to a folder could lead round in a circle.
    if (files.list(path)) {
      if (files.find(path) == path) collect_pairs(path, top, files, pairs);
      continue;
    }
    std::string name = without_txt(path.substr(top.size() + 1));
    std::string before;
    std::string word;
    std::string after;
    if (!RE2::FullMatch(name, side, &before, &word, &after) || contains(after, ".")) continue;
    name = before + after;
    name.erase(name.find_last_not_of("._-/ ") + 1);
    name.erase(0, name.find_first_not_of("._-/ "));
    FilePair& pair = pairs[name];
    (contains(lower(word), "in") ? pair.input : pair.output) = path;
  }
}

std::map<std::string, FilePair> pairs_in(const ImportSource& source) {
  std::map<std::string, FilePair> pairs;
  const std::string top = source.files.find(source.path).value_or(source.path);
  if (source.is_folder) collect_pairs(top, top, source.files, pairs);
  return pairs;
}

// As a program on Windows reads and writes it. Bytes in a code page stay as they are.
std::string as_text(const std::string& bytes) {
  const Decoded decoded = decode(bytes);
  return replace_all(decoded.encoding.is_code_page() ? bytes : decoded.text, "\r\n", "\n");
}

Import import_pairs(const ImportSource& source) {
  Import import{"pairs of files"};
  const auto pairs = pairs_in(source);
  Strings names;
  for (const auto& [name, pair] : pairs) names.push_back(name);
  std::ranges::sort(names, natural_less);
  for (const std::string& name : names) {
    const auto& [input, output] = pairs.at(name);
    if (output.empty()) {
      import.lose(fmt::format("{} was left out: it has no .out file.", visible(base_name(input))));
      continue;
    }
    const std::string bytes = input.empty() ? "" : as_text(source.files.read(input));
    Case& added = import.add(name, lines_of(bytes));
    added.exact_input = bytes;
    added.expected.output = as_text(source.files.read(output));
    added.conditions.limits.output = (2 * added.expected.output.size() / megabyte + 1) * megabyte;
  }
  return import;
}

}  // namespace

Importer file_pairs_importer() {
  const auto recognises = [](const ImportSource& source) {
    return std::ranges::any_of(
               pairs_in(source),
               [](const auto& each) { return !each.second.input.empty() && !each.second.output.empty(); }) &&
           !source.files.find(joined_path(source.path, "problem.yaml"));
  };
  return {"a folder of NAME.in and NAME.out files", {}, recognises, import_pairs};
}

}  // namespace grader
