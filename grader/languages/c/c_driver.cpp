#include "languages/c/c_driver.hpp"

#include <fmt/format.h>

#include "languages/c/fitting.hpp"
#include "source/mentions.hpp"
#include "source/names.hpp"
#include "source/rewrite.hpp"
#include "text/regex.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/native/demangle.hpp"

namespace grader {
namespace {

// A right program need not include what the instructor's code uses. Nothing more is included, since a
// student's own names may clash with it.
constexpr auto headers_for_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"stdio.h",
     "printf puts putchar scanf getchar fgets fopen fprintf fputs sprintf snprintf stdin stdout stderr FILE "
     "EOF"},
    {"stdlib.h", "malloc calloc realloc free exit rand srand abs atoi qsort"},
    {"string.h", "strlen strcpy strncpy strcat strcmp strncmp strchr strstr strdup memset memcpy memcmp"},
    {"math.h", "sqrt pow fabs floor ceil round sin cos exp log isnan M_PI NAN INFINITY"},
    {"ctype.h", "isdigit isalpha isspace toupper tolower"},
    {"limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN"},
    {"stddef.h", "NULL size_t"},
    {"stdint.h", "int64_t uint64_t int32_t uint32_t uint8_t"},
    {"stdbool.h", "bool true false"},
    {"iostream", "cout cin cerr endl boolalpha fixed ostream istream"},
    {"iomanip", "setw setprecision setfill"},
    {"sstream", "stringstream istringstream ostringstream"},
    {"fstream", "ifstream ofstream fstream"},
    {"string", "string to_string stoi stod getline"},
    {"vector", "vector"},
    {"array", "array"},
    {"list", "list"},
    {"deque", "deque"},
    {"map", "map"},
    {"set", "set"},
    {"unordered_map", "unordered_map"},
    {"unordered_set", "unordered_set"},
    {"stack", "stack"},
    {"queue", "queue priority_queue"},
    {"utility", "pair make_pair move swap"},
    {"tuple", "tuple make_tuple tie"},
    {"memory", "unique_ptr shared_ptr make_unique make_shared"},
    {"algorithm", "sort reverse find count min max fill copy equal is_sorted min_element max_element"},
    {"numeric", "accumulate iota"},
    {"limits", "numeric_limits"},
    {"stdexcept",
     "exception runtime_error logic_error out_of_range invalid_argument domain_error length_error "
     "overflow_error underflow_error"},
});

// The grader's are meant, unless the task has one of its own.
bool is_the_tasks(const std::string& name, const HostUnit& host, const Submission& source,
                  const BuildOptions& options) {
  const auto needs_it = [&](const Snippet* snippet) {
    return has(names_to_be_own(*snippet, {}, options.functions), name);
  };
  return std::ranges::any_of(host.snippets, needs_it) ||
         std::ranges::any_of(source.files, [&](const auto& file) {
           const auto is_it = [&](const Mention& call) { return call.name == name; };
           return file.second.owner == SourceFile::Owner::provided &&
                  std::ranges::any_of(calls_in(file.second.text, {}), is_it) && host.declared.contains(name);
         });
}

// The student's headers that declare something which the snippets use, and which this unit has not seen.
std::string own_includes_for(HostUnit& host, const Submission& source) {
  std::string text;
  for (const auto& [name, file] : source.files) {
    if (!has(source.language.headers, extension_of(name)) || has(host.files, name)) continue;
    HostUnit header;
    add_words(header, source, name);
    for (const Mention& call : calls_in(file.text, {})) header.declared.insert(call.name);
    const auto needs_it = [&](const Snippet* snippet) {
      return std::ranges::any_of(names_in(snippet->text, {}), [&](const std::string& word) {
        return header.declared.contains(word) && !host.words.contains(word);
      });
    };
    if (std::ranges::none_of(host.snippets, needs_it)) continue;
    text += fmt::format("#include \"{}\"\n", base_name(name));
    for (const std::string& included : with_included_files(source, {name}))
      add_words(host, source, host.files.emplace_back(included));
  }
  return text;
}

std::string includes_for(const HostUnit& host, bool is_c) {
  std::set<std::string> wanted;
  std::string text;
  for (const Snippet* snippet : host.snippets) {
    const Tokens code = code_of(tokenize(snippet->text));
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].kind == Token::Kind::header) text += fmt::format("#include {}\n", code[i].text);
      const bool is_own = host.declared.contains(std::string(code[i].text)) && text_at(code, i - 1) != "::";
      if (!is_own && !one_of(text_at(code, i - 1), {".", "->"})) wanted.emplace(code[i].text);
    }
  }
  for (const auto& [header, names] : headers_for_names) {
    const bool is_possible =
        header == "stdbool.h" ? is_c && !host.words.contains("bool") : !is_c || header.ends_with(".h");
    if (is_possible &&
        std::ranges::any_of(words_of(names), [&](const std::string& name) { return wanted.contains(name); }))
      text.insert(0, fmt::format("#include <{}>\n", header));
  }
  return text;
}

// A function that takes char* may change the text, so it gets an array and not a literal.
std::string with_writable_texts(const std::string& text, const Strings& functions) {
  const Tokens code = tokenize(text);
  std::vector<Patch> replacements;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (!has(functions, code[at].text) || text_at(code, at + 1) != "(") continue;
    for (const Tokens& item : items_in_brackets(code, at + 1, false)) {
      if (item.size() == 1 && item[0].text.starts_with('"'))
        replacements.push_back(in_place_of(item[0], fmt::format("GRADER_TEXT({})", item[0].text)));
    }
  }
  return replaced(text, replacements);
}

std::string without_includes(const std::string& code) {
  static const RE2 include(R"((?m)^[ \t]*#[ \t]*include.*$)");
  std::string text = code;
  RE2::GlobalReplace(&text, include, "");
  return text;
}

// The compiler decides, so that parameter names, typedefs and `std::` make no difference.
std::string test_of_signature(const std::string& signature, bool is_c) {
  static const RE2 parts(
      R"(^\s*(?:(?:static|virtual|inline|explicit)\s+)*(.*?)\s*((?:\w+::)*(?:operator\s*[^\w\s(]+|\w+))\s*(\(.*?)[;\s]*$)");
  std::string result;
  std::string name;
  std::string rest;
  RE2::FullMatch(signature, parts, &result, &name, &rest);
  if (is_c)
    return fmt::format(
        "{{ char grader_fits[__builtin_types_compatible_p(__typeof__({0}), {1} {2}) ? 1 : -1]; "
        "grader_driver_scalar(0, {0}, grader_fits); }}",
        name, result, rest);
  if (result.empty())
    return fmt::format("grader_driver::has_constructor<{}>((void (*){})0);", name_in_signature(name), rest);
  return fmt::format("grader_driver::has<{} {}>(&::{});", result, rest, name);
}

std::string around_macros(const std::set<std::string>& macros, const std::string& text) {
  std::string before;
  std::string after;
  for (const std::string& name : macros) {
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
  }
  return before + text + after;
}

// These hide any function or class of the library's that has the same name.
std::string using_lines(const Snippet& snippet, const HostUnit& host, const Strings& to_be_own,
                        const Fitting& fitting) {
  const Tokens code = statements_of(tokenize(snippet.text));
  std::set<std::string> names;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string name(code[at].text);
    if (is_qualified(code, at) || text_at(code, at + 1) == "::" || (name == "show" && !has(to_be_own, name)))
      continue;
    if (fitting.globals.contains(name) ? fitting.globals.at(name)
                                       : has(to_be_own, name) || host.declared.contains(name))
      names.insert(name);
  }
  std::string text;
  for (const std::string& name : names)
    text += host.macros.contains(name) ? "" : fmt::format("using ::{}; ", name);
  return text;
}

std::string function_for(const Snippet& snippet, const HostUnit& host, const BuildOptions& options,
                         bool is_c) {
  const Strings to_be_own = names_to_be_own(snippet, {}, options.functions);
  const std::string text = with_writable_texts(snippet.text, to_be_own);
  const std::string opening =
      is_c ? ""
           : "using namespace std; GRADER_USE_SHOW " +
                 (snippet.kind == Snippet::Kind::signature
                      ? ""
                      : using_lines(snippet, host, to_be_own, fitting_of(snippet, options)));
  const std::string body = snippet.kind == Snippet::Kind::signature ? test_of_signature(text, is_c)
                           : snippet.kind == Snippet::Kind::code    ? without_includes(text)
                           : is_c ? fmt::format("GRADER_RETURN({}\n);", text)
                                  : fmt::format("(void)(({}\n), grader_driver::grader_result());", text);
  return fmt::format("#line 1 \"{0}\"\n{1}void {0}(void) {{ {2} {{ {3}\n}} }}\n", name_for(snippet),
                     is_c ? "" : "extern \"C\" ", opening, body);
}

std::string preface_for(HostUnit& host, const Submission& source, const BuildOptions& options, bool is_c) {
  std::string text = fmt::format("\n\n#line 1 \"{}\"\n", driver_prefix) + own_includes_for(host, source);
  text += around_macros(
      host.macros,
      includes_for(host, is_c) + (is_c ? "" : "#include \"grader_driver_streams.h\"\nnamespace std {}\n"));
  text += "#undef NDEBUG\n#undef assert\n#include <assert.h>\n";
  // An optimiser would work a library's function out, and leave no call to see.
  text += "#if defined __OPTIMIZE__ && !defined __clang__\n#pragma GCC optimize(\"O0\")\n#endif\n";
  for (const char* mistake :
       {"implicit-function-declaration", "int-conversion", "incompatible-pointer-types"}) {
    if (is_c) text += fmt::format("#pragma GCC diagnostic error \"-W{}\"\n", mistake);
  }
  const bool has_own_show = is_the_tasks("show", host, source, options);
  if (!has_own_show)
    text += is_c ? "#undef show\n#define show(...) GRADER_WRITE(0, __VA_ARGS__)\n" : "#undef show\n";
  if (is_c && !is_the_tasks("show_array", host, source, options))
    text += "#undef show_array\n#define show_array GRADER_SHOW_ARRAY\n";
  return text + fmt::format("#define GRADER_USE_SHOW {}\n", has_own_show ? "" : "using grader_driver::show;");
}

}  // namespace

std::string add_c_driver(Compilation& job, const Submission& source, const Strings& units,
                         const BuildOptions& options, bool is_c) {
  std::vector<HostUnit> hosts = hosts_in(source, units);
  std::set<const Snippet*> without_macros;
  std::string declarations;
  std::string choice;
  for (const Snippet& snippet : options.snippets) {
    const std::vector<Joining> ways = ways_for(snippet, hosts);
    const Joining way = ways[std::min(fitting_of(snippet, options).way, ways.size() - 1)];
    hosts[way.host].snippets.push_back(&snippet);
    if (way.without_macros) without_macros.insert(&snippet);
    declarations += fmt::format("{}void {}(void);\n", is_c ? "" : "extern \"C\" ", name_for(snippet));
    choice += fmt::format("if (grader_is_chosen(\"{}\")) {}();\n", snippet.id(), name_for(snippet));
  }
  for (HostUnit& host : hosts) {
    if (!host.snippets.empty()) job.files.at(host.unit) += preface_for(host, source, options, is_c);
    for (const Snippet* snippet : host.snippets) {
      std::set<std::string> hidden;
      for (const std::string& name :
           without_macros.contains(snippet) ? names_in(snippet->text, {}) : Strings{}) {
        if (host.macros.contains(name) && !has(names_to_be_own(*snippet, {}, options.functions), name))
          hidden.insert(name);
      }
      job.files.at(host.unit) += around_macros(hidden, function_for(*snippet, host, options, is_c));
    }
  }
  for (const char* name :
       {"grader_driver.h", "grader_driver_values.h", "grader_driver_streams.h", "grader_driver.c"})
    job.files[name] = toolchain_file(std::string("c/driver/") + name);
  job.files["grader_driver.c"] +=
      fmt::format("{}static void grader_run_chosen(void) {{\n{}}}\n", declarations, choice);
  // Without -fno-builtin the compiler may work out a call of the student's own abs or strlen by itself.
  append(job.inputs, Strings{"-include", "grader_driver.h", "-iquote", ".", "-fno-builtin", "-Wno-error",
                             "-Wl,--wrap=main"});
  // Or else isdigit would be a macro, and leave no call to see.
  if (is_c) job.inputs.emplace_back("-D__NO_CTYPE=1");
  if (options.target.sees_private && !is_c) job.inputs.emplace_back("-fno-access-control");
  if (options.purpose == BuildOptions::Purpose::inspect) job.inputs.emplace_back("-Wl,-z,muldefs");
  return "grader_driver.c";
}

std::string stand_ins_for_missing(const std::string& log) {
  static const RE2 undefined(R"(undefined reference to [`'](\w+)')", RE2::Latin1);
  std::set<std::string> symbols;
  std::string symbol;
  for (re2::StringPiece rest(log); RE2::FindAndConsume(&rest, undefined, &symbol);) symbols.insert(symbol);
  std::string text;
  for (const std::string& each : symbols) {
    const std::string name = demangled(each);
    // A class whose first virtual function is missing has no table of them.
    const bool is_table = each.starts_with("_ZTV") || each.starts_with("_ZTI");
    if (each.starts_with("_Z") && !contains(name, "(") && !is_table) continue;
    const std::string stand_in = fmt::format("{}_{}", driver_prefix, text.size());
    text += fmt::format("void {0}(void){1};\nvoid {0}(void) {{ grader_missing(\"{2}\"); }}\n", stand_in,
                        is_table ? "" : fmt::format(" __asm__(\"{}\")", each), replace_all(name, "\"", ""));
    if (is_table)
      text += fmt::format("void (*{}s[])(void) __asm__(\"{}\") = {{{}}};\n", stand_in, each,
                          join(Strings(100, stand_in), ","));
  }
  return text;
}

}  // namespace grader
