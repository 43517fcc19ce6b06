#include "languages/java/layout.hpp"

#include "languages/java/class_file.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

// From JDK 25, a file may have a main() outside any class, and is then a class of the file's own name.
bool is_compact(const Tokens& code) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "{") i = closing(code, i);
    if (text_at(code, i) == "void" && text_at(code, i + 1) == "main") return true;
  }
  return false;
}

}  // namespace

std::vector<JavaType> types_in(const Tokens& code) {
  std::vector<JavaType> types;
  bool is_public = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    is_public = is_public || code[i].text == "public";
    if (one_of(code[i].text, {"class", "interface", "enum", "record"}) && i + 1 < code.size() &&
        code[i + 1].kind == Token::Kind::word)
      types.push_back({std::string(code[i + 1].text), std::exchange(is_public, false)});
    if (one_of(code[i].text, {"{", "("})) i = closing(code, i);
  }
  return types;
}

LaidOut lay_out_java(const std::string& unit, const Submission& submission, const BuildOptions& options) {
  LaidOut file = lay_out(unit, submission, {});
  const Tokens code = code_of(tokenize(submission.text_of(unit)));
  if (is_compact(code)) {
    static const RE2 foreign(R"(^\d|[^\w$])", RE2::Latin1);
    std::string name = base_name(without_extension(file.name));
    RE2::GlobalReplace(&name, foreign, "_");
    file.name = folder_of(file.name) + name + ".java";
    if (!options.target.has_snippets) return file;
    // No other class can name that one, so it is spelt out.
    std::size_t first = 0;
    while (text_at(code, first) == "import") first = statement_end(code, first) + 1;
    file.bytes.insert(first == 0 ? 0 : code[first - 1].end(),
                      "import module java.base; class " + name + " { ");
    file.bytes += "\n}\n";
    return file;
  }
  for (const JavaType& type : types_in(code)) {
    if (type.is_public && stays_inside(type.name) && !contains(type.name, "/"))
      file.name = folder_of(file.name) + type.name + ".java";
  }
  return file;
}

std::string main_class_among(const FileSet& made, const std::string& source) {
  const std::string stem = base_name(without_extension(source));
  std::string best = stem;
  std::tuple<bool, bool, bool, bool> best_rank;
  for (const auto& [name, bytes] : made) {
    const auto file = name.ends_with(".class") ? read_class_file(bytes) : std::nullopt;
    if (!file) continue;
    const bool is_usual = has(file->methods, "main([Ljava/lang/String;)V");
    const std::tuple rank(has(file->texts, base_name(source)), is_usual || has(file->methods, "main()V"),
                          base_name(file->name) == stem, is_usual);
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(replace_all(file->name, "/", "."), rank);
  }
  return best;
}

std::string package_line_of(const std::string& text) {
  const Tokens code = code_of(tokenize(text));
  return text_at(code, 0) != "package"
             ? ""
             : text.substr(code[0].offset, code[statement_end(code, 0)].end() - code[0].offset);
}

}  // namespace grader
