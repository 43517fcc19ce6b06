#include "languages/c/c_driver.hpp"

#include <fmt/format.h>

#include <set>

#include "source/assemble.hpp"
#include "source/outline.hpp"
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
    {"assert.h", "assert"},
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

struct Host {
  std::string unit;
  Strings files;
  // What it declares outside any class, and all the words in it.
  std::set<std::string> globals;
  std::set<std::string> words;
  bool had_main = false;
  std::vector<const Snippet*> snippets;
};

std::set<std::string> globals_of(const Submission& source, const std::string& file) {
  std::set<std::string> names;
  for (const Definition& each : outline_of(source, file)) {
    if (each.owner.empty() && (each.kind == Definition::Kind::type || each.head.find(each.name) > 0))
      names.insert(each.name);
  }
  return names;
}

Host host_at(const Submission& source, const std::string& unit) {
  Host host{unit, with_included_files(source, {unit})};
  for (const std::string& file : host.files) {
    host.globals.merge(globals_of(source, file));
    for (const Token& token : code_of(tokenize(source.text_of(file)))) host.words.emplace(token.text);
  }
  host.had_main = std::ranges::any_of(host.globals, [](const std::string& name) {
    return name == "main" || name.starts_with("unused_main_");
  });
  return host;
}

Host& host_for(const Snippet& snippet, std::vector<Host>& hosts) {
  const Strings names = names_in(snippet.text, {});
  return *std::ranges::max_element(hosts, {}, [&](const Host& host) {
    return std::tuple(
        std::ranges::count_if(names, [&](const std::string& name) { return host.globals.contains(name); }),
        !host.had_main);
  });
}

std::string includes_for(Host& host, const Submission& source, bool is_c) {
  std::set<std::string> wanted;
  std::string own_lines;
  for (const Snippet* snippet : host.snippets) {
    const Tokens code = code_of(tokenize(snippet->text));
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].kind == Token::Kind::header) own_lines += fmt::format("#include {}\n", code[i].text);
      const bool is_own = host.globals.contains(std::string(code[i].text)) && text_at(code, i - 1) != "::";
      if (!is_own && !one_of(text_at(code, i - 1), {".", "->"})) wanted.emplace(code[i].text);
    }
  }
  std::string text;
  for (const auto& [name, file] : source.files) {
    std::set<std::string> globals = has(source.language.headers, extension_of(name)) && !has(host.files, name)
                                        ? globals_of(source, name)
                                        : std::set<std::string>{};
    if (std::ranges::none_of(globals, [&](const std::string& global) { return wanted.contains(global); }))
      continue;
    text += fmt::format("#include \"{}\"\n", base_name(name));
    host.files = with_included_files(source, [&, &name = name] {
      Strings more = host.files;
      more.push_back(name);
      return more;
    }());
    for (const std::string& global : globals) wanted.erase(global);
    host.globals.merge(globals);
  }
  for (const auto& [header, names] : headers_for_names) {
    const bool is_possible =
        header == "stdbool.h" ? is_c && !host.words.contains("bool") : !is_c || header.ends_with(".h");
    if (is_possible &&
        std::ranges::any_of(words_of(names), [&](const std::string& name) { return wanted.contains(name); }))
      text.insert(0, fmt::format("#include <{}>\n", header));
  }
  return text + own_lines;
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

std::string function_for(const Snippet& snippet, const Host& host, bool is_c) {
  const bool has_own_show = host.globals.contains("show");
  std::string opening = is_c           ? ""
                        : has_own_show ? "using namespace std;"
                                       : "using namespace std; using grader_driver::show;";
  // This hides any function of the library's that has the same name.
  for (const std::string& name : is_c ? Strings{} : names_in(snippet.text, {})) {
    if (host.globals.contains(name)) opening += fmt::format(" using ::{};", name);
  }
  const std::string body = snippet.kind == Snippet::Kind::signature ? test_of_signature(snippet.text, is_c)
                           : snippet.kind == Snippet::Kind::code    ? without_includes(snippet.text)
                           : is_c ? fmt::format("GRADER_RETURN({}\n);", snippet.text)
                                  : fmt::format("(void)(({}\n), grader_driver::Result());", snippet.text);
  return fmt::format("#line 1 \"{0}\"\n{1}void {0}(void) {{ {2} {{ {3}\n}} }}\n", name_for(snippet),
                     is_c ? "" : "extern \"C\" ", opening, body);
}

std::string appendix_for(Host& host, const Submission& source, const Strings& own_shows, bool is_c) {
  for (const char* name : {"show", "show_array"}) {
    if (!has(own_shows, name)) host.globals.erase(name);
  }
  std::string text = fmt::format("\n\n#line 1 \"{}\"\n", driver_prefix) + includes_for(host, source, is_c);
  if (!is_c) text += "#include \"grader_driver_streams.h\"\nnamespace std {}\n";
  for (const char* mistake :
       {"implicit-function-declaration", "int-conversion", "incompatible-pointer-types"}) {
    if (is_c) text += fmt::format("#pragma GCC diagnostic error \"-W{}\"\n", mistake);
  }
  if (is_c && !host.globals.contains("show")) text += "#define show(...) GRADER_WRITE(0, __VA_ARGS__)\n";
  if (is_c && !host.globals.contains("show_array")) text += "#define show_array GRADER_SHOW_ARRAY\n";
  for (const Snippet* snippet : host.snippets) text += function_for(*snippet, host, is_c);
  return text;
}

}  // namespace

std::string add_c_driver(Compilation& job, const Submission& source, const Strings& units,
                         const BuildOptions& options, bool is_c) {
  std::vector<Host> hosts;
  for (const std::string& unit : units) hosts.push_back(host_at(source, unit));
  std::string declarations;
  std::string choice;
  for (const Snippet& snippet : options.snippets) {
    host_for(snippet, hosts).snippets.push_back(&snippet);
    declarations += fmt::format("{}void {}(void);\n", is_c ? "" : "extern \"C\" ", name_for(snippet));
    choice += fmt::format("if (grader_is_chosen(\"{}\")) {}();\n", snippet.id(), name_for(snippet));
  }
  for (Host& host : hosts) {
    if (!host.snippets.empty())
      job.files.at(host.unit) += appendix_for(host, source, options.own_shows, is_c);
  }

  for (const char* name :
       {"grader_driver.h", "grader_driver_values.h", "grader_driver_streams.h", "grader_driver.c"})
    job.files[name] = toolchain_file(std::string("c/driver/") + name);
  job.files["grader_driver.c"] +=
      fmt::format("{}static void grader_run_chosen(void) {{\n{}}}\n", declarations, choice);
  // Without -fno-builtin the compiler may work out a call of the student's own abs or strlen by itself.
  append(job.inputs, Strings{"-include", "grader_driver.h", "-iquote", ".", "-fno-builtin", "-Wno-error",
                             "-Wl,--wrap=main"});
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
