#include "languages/c/habits.hpp"

#include <fmt/format.h>

#include <climits>
#include <map>
#include <span>

#include "source/rewrite.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

class FileAdapter {
 public:
  FileAdapter(std::string_view name, std::string text, const Submission& submission, const FileSet& stand_ins,
              Adapted& result)
      : folder_(folder_of(name)),
        text_(std::move(text)),
        code_(code_of(tokenize(text_))),
        submission_(submission),
        stand_ins_(stand_ins),
        result_(result) {}

  // RAND_MAX is fixed when a program is compiled, so the shim cannot supply it.
  void supply_rand_max(int value) {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_[i].text == "RAND_MAX" && text_at(code_, i - 1) == "define") return;
    }
    for (std::size_t i = 0; i < code_.size(); ++i) {
      const bool tested = one_of(text_at(code_, i - 1), {"ifdef", "ifndef", "undef", "defined"}) ||
                          text_at(code_, i - 2) == "defined";
      if (code_[i].text == "RAND_MAX" && !tested) replace(code_[i], fmt::format("{:<8}", value));
    }
  }

  // For a case that expects the bytes of the student's own code page.
  void print_in(const Encoding& code_page) {
    for (const Token& token : code_) {
      if (token.kind != Token::Kind::string || std::ranges::all_of(token.text, is_ascii)) continue;
      std::string escaped;
      for (std::size_t at = 0; at < token.text.size();) {
        const std::string_view character = token.text.substr(at, character_at(token.text, at).size);
        at += character.size();
        const std::string bytes =
            is_ascii(character[0]) ? "" : encode(character, code_page).value_or(std::string(character));
        for (const char byte : bytes) escaped += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        if (bytes.empty()) escaped += character;
      }
      replace(token, escaped);
    }
  }

  void note_how_saved(const SourceFile& file) {
    if (file.encoding.name != "UTF-8")
      note({Habit::Kind::encoding,
            file.encoding.is_code_page() ? file.encoding.name : file.encoding.name.substr(0, 6)});
    if (file.encoding.name == "UTF-8" && !file.encoding.byte_order_mark.empty())
      note({Habit::Kind::byte_order_mark});
    if (file.had_crlf) note({Habit::Kind::crlf});
  }

  void forgive_habits() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      const std::string_view word = code_[i].text;
      const bool called = text_at(code_, i + 1) == "(";
      if (code_[i].kind == Token::Kind::header) forgive_header(code_[i]);
      if (word == "pragma" && code_[i].in_directive) forgive_pragma(i);
      if (called &&
          one_of(word, {"scanf_s", "printf_s", "sprintf_s", "gets_s", "strcpy_s", "strcat_s", "fopen_s",
                        "_countof"}) &&
          !one_of(text_at(code_, i - 1), {"int", "void", "*", "define"}))
        forgive_scanf_s(word);
      if (called && word == "system") note_console_command(lower(text_at(code_, i + 2)));
      if (called && has_conio_ && one_of(word, {"getch", "_getch", "getche", "_getche"}))
        forgive_wait_for_key(i);
    }
    forgive_main();
    forgive_types();
  }

  [[nodiscard]] std::string finish() const { return replaced(text_, changes_); }

 private:
  void replace(const Token& token, std::string text) {
    changes_.push_back(in_place_of(token, std::move(text)));
  }

  void note(const Habit& habit) {
    if (!has(result_.habits, habit)) result_.habits.push_back(habit);
  }
  void note(const std::string& written) { note({Habit::Kind::as_written, written}); }

  void provide(const std::string& name, const std::string& text) {
    if (result_.flags.empty()) result_.flags = {"-idirafter", std::string(stand_in_folder)};
    result_.files[fmt::format("{}/{}", stand_in_folder, name)] = text;
  }

  // The file whose path, in any letter case, ends in the most of `path`. A download may have lost its
  // folders.
  [[nodiscard]] std::optional<std::string> likeliest_file(const std::string& path) const {
    std::string ending = "/" + lower(normal_path(joined_path(folder_, path)));
    for (; contains(ending, "/"); ending.erase(0, ending.find('/', 1))) {
      Strings found;
      for (const auto& [own, file] : submission_.files) {
        if (("/" + lower(own)).ends_with(ending)) found.push_back(own);
      }
      if (!found.empty()) return std::ranges::min(found, {}, &std::string::size);
    }
    return std::nullopt;
  }

  // Windows takes either slash between folders, and their names in any letter case.
  void forgive_path(const Token& token) {
    const std::string name = header_name(token);
    const std::string path = replace_all(replace_all(name, R"(\\)", "/"), "\\", "/");
    const std::string beside = normal_path(joined_path(folder_, path));
    const bool is_quoted = token.text[0] == '"';
    const auto own = !is_quoted                           ? std::nullopt
                     : submission_.files.contains(beside) ? beside
                                                          : likeliest_file(path);
    const bool is_for_windows = path != name || path.find(":/") == 1;
    if (!is_for_windows && !(own && *own != beside && lower(*own) == lower(beside))) return;
    std::string to_the_top;
    for (const char c : folder_) to_the_top += c == '/' ? "../" : "";
    const std::string meant = own.value_or(is_quoted ? path : lower(path));
    replace(token, token.text.front() + (own ? to_the_top : "") + meant + token.text.back());
    note({Habit::Kind::other_name, name, meant});
  }

  // Windows finds a file whatever the case of its name.
  void forgive_header(const Token& token) {
    const std::string name = header_name(token);
    const std::string small = lower(name);
    if (name.find_first_of("/\\") != std::string::npos) return forgive_path(token);
    if (!stays_inside(name) || contains(name, "\"") || name.size() > 100 || name == ".") return;
    for (const auto& [own, bytes] : submission_.files) {
      if (lower(base_name(own)) != small) continue;
      if (base_name(own) == name) return;
      provide(name, fmt::format("#include \"../{}\"\n", own));
      return note({Habit::Kind::other_name, name, base_name(own)});
    }
    const bool empty_in_windows = one_of(small, {"targetver.h", "sdkddkver.h", "framework.h"});
    if (stand_ins_.contains(small) || empty_in_windows) {
      for (const auto& [other, text] : stand_ins_) {
        if (other == small ||
            (stand_ins_.contains(small) && contains(stand_ins_.at(small), '"' + other + '"')))
          provide(other, text);
      }
      if (name != small || empty_in_windows)
        provide(name, empty_in_windows ? "" : fmt::format("#include \"{}\"\n", small));
      has_conio_ = has_conio_ || small == "conio.h";
      note(name);
    } else if (name != small && token.text[0] == '<') {
      provide(name, fmt::format("#include <{}>\n", small));
      note({Habit::Kind::other_name, name, small});
    }
  }

  // Our compiler would warn that it does not know these.
  void forgive_pragma(std::size_t index) {
    if (!one_of(text_at(code_, index + 1),
                {"warning", "comment", "region", "endregion", "execution_character_set"}))
      return;
    const std::size_t start = code_[index - 1].offset;
    changes_.push_back({start, line_end(text_, start) - start, ""});
    note(fmt::format("#pragma {}", code_[index + 1].text));
  }

  void forgive_scanf_s(std::string_view word) {
    const std::string path = fmt::format("{}/scanf_s.h", stand_in_folder);
    const bool first = !result_.files.contains(path);
    provide("scanf_s.h", stand_ins_.at("scanf_s.h"));
    if (first) append(result_.flags, Strings{"-include", path});
    note(std::string(word));
  }

  // The shim deals with the call itself.
  void note_console_command(const std::string& literal) {
    for (const std::string_view command : {"pause", "cls", "clear", "color", "title", "chcp"}) {
      if (literal.starts_with(fmt::format("\"{}", command))) note(fmt::format("system(\"{}\")", command));
    }
  }

  void forgive_wait_for_key(std::size_t index) {
    const bool starts_statement = one_of(text_at(code_, index - 1), {";", "{", "}", ")", "else", ":"});
    if (starts_statement && text_at(code_, index + 3) == ";")
      replace(code_[index], std::string(any_key_function));
  }

  static bool is_type_word(std::string_view word) {
    return one_of(word, {"unsigned", "signed", "long", "short", "int", "char", "double", "__int64"});
  }

  // Whether the type from `first` to `last` converts a value, and does not declare something.
  [[nodiscard]] bool is_cast(std::size_t first, std::size_t last) const {
    const std::string_view before = text_at(code_, first - 1);
    const bool in_expression =
        first > 0 && (code_[first - 1].kind == Token::Kind::mark ? !one_of(before, {";", "}"})
                                                                 : one_of(before, {"return", "case"}));
    const std::string_view operand = text_at(code_, last + 2);
    if (!in_expression || !one_of(text_at(code_, last + 1), {"(", "{"}) || is_type_word(operand))
      return false;
    const bool is_declarator = one_of(text_at(code_, closing(code_, last + 1) + 1), {"(", "["});
    return !is_declarator && !(before == "<" && text_at(code_, closing(code_, last + 1) + 1) == ">");
  }

  // Visual Studio lets a type of several words be called like a function, and has a name of its own for one.
  void forgive_types() {
    const auto defines_it = [&](const Token& token) {
      return token.text == "__int64" &&
             (one_of(text_at(code_, index_of(token) - 1), {"define", "using", "ifndef"}) ||
              text_at(code_, index_of(token) + 1) == ";");
    };
    const bool has_own_int64 = std::ranges::any_of(code_, defines_it);
    for (std::size_t first = 0, last = 0; first < code_.size(); first = ++last) {
      if (!is_type_word(code_[first].text)) continue;
      while (is_type_word(text_at(code_, last + 1))) ++last;
      const auto words = std::span(code_).subspan(first, last - first + 1);
      Strings written;
      for (const Token& word : words) written.emplace_back(word.text);
      const bool renames = has(written, "__int64") && !has_own_int64;
      const bool casts = (written.size() > 1 || renames) && !has(submission_.language.extensions, ".c") &&
                         is_cast(first, last);
      if (!renames && !casts) continue;
      const std::string type =
          renames ? replace_all(join(written, " "), "__int64", "long long") : join(written, " ");
      for (const Token& word : words.subspan(1)) replace(word, "");
      replace(words.front(), casts ? fmt::format("__decltype(({})0)", type) : type);
      note(casts ? join(written, " ") + "(...)" : "__int64");
    }
  }

  [[nodiscard]] std::size_t index_of(const Token& token) const {
    return static_cast<std::size_t>(&token - code_.data());
  }

  void forgive_main() {
    const Tokens code = statements_of(code_);
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].text == "{") i = closing(code, i);
      if (!one_of(code[i].text, {"main", "_tmain"}) || text_at(code, i + 1) != "(") continue;
      if (one_of(text_at(code, i - 1), {"", ";", "}"})) {
        replace(code[i], "int " + std::string(code[i].text));
        note({Habit::Kind::untyped_main});
      } else if (text_at(code, i - 1) == "void") {
        replace(code[i - 1], "int ");
        note("void main");
      } else {
        continue;
      }
      return_zero_from(code, closing(code, i + 1) + 1);
    }
  }

  void return_zero_from(const Tokens& code, std::size_t body) {
    if (text_at(code, body) != "{") return;
    for (std::size_t i = body, end = closing(code, body); i < end; ++i) {
      if (code[i].text == "return" && text_at(code, i + 1) == ";") replace(code[i], "return 0");
      // A lambda's return is its own.
      const bool lambda = code[i].text == "[" && one_of(code[i - 1].text, {"=", "(", ",", ";", "{"});
      if (!lambda) continue;
      while (i < end && code[i].text != "{") ++i;
      i = closing(code, i);
    }
  }

  std::string folder_;
  std::string text_;
  Tokens code_;
  const Submission& submission_;
  const FileSet& stand_ins_;
  Adapted& result_;
  bool has_conio_ = false;
  std::vector<Patch> changes_;
};

}  // namespace

Adapted adapt(const Submission& submission, const FileSet& stand_ins, const BuildOptions& options) {
  Adapted result;
  for (const auto& [name, file] : submission.files) {
    FileAdapter adapter(name, options.forgive_habits ? file.text : file.saved, submission, stand_ins, result);
    if (options.rand_max != INT_MAX) adapter.supply_rand_max(options.rand_max);
    if (options.forgive_habits) {
      adapter.note_how_saved(file);
      if (options.keep_code_page && file.encoding.is_code_page()) adapter.print_in(file.encoding);
      adapter.forgive_habits();
    }
    result.files[name] = adapter.finish();
  }
  return result;
}

}  // namespace grader
