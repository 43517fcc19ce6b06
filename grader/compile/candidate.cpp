#include "compile/candidate.hpp"

#include <unistd.h>

#include "compile/cache.hpp"
#include "compile/elf_file.hpp"
#include "compile/tools.hpp"
#include "source/tokens.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t most_files = 2000;
constexpr std::string_view elf_magic = "\177ELF";

bool is_secret(const Suite& suite, const fs::path& path) {
  std::error_code ignored;
  const auto same = [&](const fs::path& other) { return fs::equivalent(path, other, ignored); };
  return std::ranges::any_of(suite.reference, same) || std::ranges::any_of(suite.files, same);
}

FileSet read_folder(const Suite& suite, const fs::path& folder) {
  FileSet files;
  std::size_t seen = 0;
  const bool is_reference = is_secret(suite, folder);
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(folder);
    if (is_litter(name) || (!is_reference && is_secret(suite, entry->path()))) {
      entry.disable_recursion_pending();
      continue;
    }
    if (++seen > 10 * most_files || files.size() > most_files)
      fail("{}: too many files for one program; name its source files instead", folder.string());
    if (entry->is_symlink() || !entry->is_regular_file()) continue;
    if (may_be_source(suite, name) || entry->file_size() < 100 * kilobyte)
      files[name] = read_file(entry->path(), largest_source_file);
  }
  return files;
}

// The headers and modules beside a file that it names, and those that they name.
void add_neighbours(const Suite& suite, const Language& language, const fs::path& folder,
                    const std::string& name, FileSet& files) {
  const std::string text = decode_text(files.at(name)).text;
  const Tokens code = code_of(tokenize(text, language.line_comment));
  Strings wanted;
  int import_line = 0;
  for (const Token& token : code) {
    if (token.kind == Token::Kind::header && token.text[0] == '"' &&
        has(language.headers, extension_of(header_name(token))))
      wanted.push_back(header_name(token));
    if (token.line == import_line && token.kind == Token::Kind::word)
      wanted.push_back(std::string(token.text) + extension_of(name));
    if (!language.is_native() && one_of(token.text, {"import", "from"})) import_line = token.line;
  }
  for (const std::string& each : wanted) {
    const std::string neighbour = (fs::path(name).parent_path() / each).lexically_normal();
    std::error_code ignored;
    const fs::path path = folder / neighbour;
    if (!stays_inside(neighbour) || files.contains(neighbour) ||
        !fs::is_regular_file(fs::symlink_status(path, ignored)) || is_secret(suite, path))
      continue;
    files[neighbour] = read_file(path, largest_source_file);
    add_neighbours(suite, language, folder, neighbour, files);
  }
}

fs::path common_folder(const std::vector<fs::path>& paths) {
  fs::path folder = fs::absolute(paths.front()).lexically_normal().parent_path();
  for (const fs::path& path : paths) {
    while (!is_within(fs::absolute(path).lexically_normal(), folder)) folder = folder.parent_path();
  }
  return folder;
}

Submission read_sources(const Suite& suite, const std::vector<fs::path>& paths) {
  const bool is_folder = fs::is_directory(paths.front());
  const fs::path folder = is_folder ? paths.front() : common_folder(paths);
  FileSet files = is_folder ? read_folder(suite, folder) : FileSet{};
  for (const fs::path& path : is_folder ? std::vector<fs::path>{} : paths) {
    const std::string name = fs::absolute(path).lexically_normal().lexically_relative(folder);
    files[name] = read_file(path, largest_source_file);
    if (const Language* language = recognise(suite, name, files[name]))
      add_neighbours(suite, *language, folder, name, files);
  }
  auto submission = assemble(suite, files);
  if (!submission) {
    Strings endings;
    for (const Language& language : suite.languages) {
      if (suite.accepted_languages.empty() || has(suite.accepted_languages, language.name))
        endings.push_back(language.extensions.front());
    }
    fail("{}: {} source that this suite takes ({}); to run anything else, write `-- COMMAND`",
         paths.front().string(),
         is_folder ? "this folder has no" : "this is neither an executable program nor", join(endings, ", "));
  }
  submission->shown_folder =
      is_folder || paths.front().is_absolute() ? folder : folder.lexically_proximate(fs::current_path());
  return std::move(*submission);
}

void refuse_foreign(const fs::path& path, std::string_view bytes) {
  const bool mac = one_of(bytes.substr(0, 4), {"\xCF\xFA\xED\xFE", "\xCE\xFA\xED\xFE", "\xCA\xFE\xBA\xBE"});
  if (extension_of(path.native()) == ".class")
    fail("{}: this is a compiled Java class; give its .java file instead", path.string());
  if (mac || (bytes.starts_with("MZ") && bytes.find('\0') != std::string_view::npos)) {
    fail("{}: this program was built for {}, and cannot run on Linux; give its source file instead",
         path.string(), mac ? "macOS" : "Windows");
  }
}

ReadyMade ready_made_executable(const fs::path& path, const Strings& command, std::string bytes) {
  ReadyMade ready;
  ready.program.identity = digest_of(bytes, command);
  const ElfFile elf(std::move(bytes));
  if (!elf.is_for_this_machine())
    fail("{}: this program is damaged, or was built for another processor; give its source file instead",
         path.string());
  if (!elf.is_executable())
    fail("{}: this is an object file, a library or a damaged program; give its source file instead",
         path.string());
  if (::access(path.c_str(), X_OK) != 0)
    fail("{}: this program is not executable; run `chmod +x {}`", path.string(), shell_word(path.string()));
  Program& program = ready.program;
  program.executable = fs::canonical(path);
  program.arguments = command;
  program.readable = {program.executable};
  for (const std::string& folder : elf.library_folders()) {
    const fs::path place = replace_all(folder, "$ORIGIN", program.executable.parent_path().native());
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(place, ignored)) {
      if (entry.path().filename().native().starts_with("lib") &&
          contains(entry.path().filename().native(), ".so"))
        program.readable.push_back(entry.path());
    }
  }
  equip_native(program, elf);
  const Strings symbols = elf.defined_symbols();
  if (elf.loader().empty() && (symbols.empty() || has(symbols, "rand") || has(symbols, "time")))
    ready.beyond_reach = "it is statically linked";
  return ready;
}

// The command runs in a scratch folder, so the files that it names are made absolute, and readable.
void allow_named_files(const Suite& suite, ReadyMade& ready) {
  Program& program = ready.program;
  for (std::size_t i = 1; i < program.arguments.size(); ++i) {
    std::string& argument = program.arguments[i];
    std::error_code ignored;
    if (argument.empty() || !fs::exists(argument, ignored)) {
      for (const std::string& word : words_of(argument)) {
        if (!contains(word, "/") || !fs::is_regular_file(word, ignored) || is_secret(suite, word)) continue;
        program.readable.push_back(fs::absolute(word));
        if (!word.starts_with('/'))
          argument = replace_all(argument, word, shell_word(fs::absolute(word).native()));
      }
      continue;
    }
    const fs::path path = fs::absolute(argument).lexically_normal();
    argument = path;
    program.readable.push_back(path);
    const Language* language = language_of(suite.languages, argument);
    if (language == nullptr || language->is_native() || !fs::is_regular_file(path, ignored)) continue;
    FileSet files{{path.filename(), read_file(path, largest_source_file)}};
    add_neighbours(suite, *language, path.parent_path(), path.filename(), files);
    if (files.size() > 1) program.listable.push_back(path.parent_path());
    for (const auto& [name, bytes] : files) {
      program.readable.push_back(path.parent_path() / name);
      if (ready.beyond_reach.empty()) ready.beyond_reach = own_random_in(*language, bytes);
    }
  }
}

// `java Main` names a class, which is looked for in the current folder.
void allow_java_classes(Program& program) {
  const fs::path here = fs::current_path();
  program.environment.push_back("CLASSPATH=" + here.string());
  program.listable.push_back(here);
  for (const fs::path& path : list_folder(here)) {
    if (path.extension() == ".class") program.readable.push_back(path);
  }
}

ReadyMade ready_made_command(const Suite& suite, const Strings& command) {
  const auto found = find_tool(command.front(), Search::user_first);
  std::error_code ignored;
  const bool by_path = contains(command.front(), "/");
  const std::string bytes =
      by_path && fs::is_regular_file(command.front(), ignored) ? read_file(command.front()) : "";
  refuse_foreign(command.front(), bytes);
  ReadyMade ready;
  if (bytes.starts_with(elf_magic)) ready = ready_made_executable(command.front(), command, bytes);
  if (!found && !bytes.empty())
    fail("{0}: this file is not executable; run `chmod +x {0}`", shell_word(command.front()));
  if (!ready.program.native || contains(bytes, "Py_Initialize")) {
    const Program described = std::exchange(ready.program, tool_program(command, Search::user_first));
    append(ready.program.readable, described.readable);
    ready.program.reserves_memory = true;
    // These runtimes show their prompts on a pipe, and at a terminal would print more than the program does.
    const std::string name = base_name(command.front());
    ready.program.needs_terminal =
        !name.starts_with("python") && !one_of(name, {"pypy3", "java", "node", "nodejs", "deno"});
    if (name == "java") allow_java_classes(ready.program);
  }
  if (bytes.starts_with("#!")) {
    const Strings words = words_of(bytes.substr(2, bytes.find('\n') - 2));
    if (words.empty() || !find_tool(words.front(), Search::user_first))
      fail("{}:1: the interpreter on this line was not found; mend the line", command.front());
    append(ready.program.readable, tool_program(words, Search::user_first).readable);
  }
  if (command.size() > 1) ready.program.identity.clear();
  allow_named_files(suite, ready);
  return ready;
}

}  // namespace

void equip_native(Program& program, const ElfFile& elf) {
  const auto is_c_runtime = [](const std::string& library) {
    return one_of(library.substr(0, library.find('.')),
                  {"libc", "libm", "libstdc++", "libgcc_s", "libc++", "libc++abi", "libunwind", "libpthread",
                   "libdl", "librt", "libasan", "libubsan", "ld-linux-x86-64", "ld-linux-aarch64"});
  };
  const Strings libraries = elf.libraries();
  const Strings imports = elf.imported_symbols();
  const bool sanitized = has(imports, "__asan_init") || has(elf.defined_symbols(), "__asan_init");
  program.native = contains(elf.loader(), "ld-linux") && std::ranges::all_of(libraries, is_c_runtime);
  // Pipes are faster, and serve whenever the program cannot tell them from a terminal.
  program.needs_terminal = !program.native || has(imports, "isatty") || has(imports, "tcgetattr");
  program.reserves_memory = sanitized;
  if (sanitized) {
    program.environment.emplace_back(
        "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0:symbolize=0:abort_on_error=1:handle_abort=1");
    program.environment.emplace_back("UBSAN_OPTIONS=symbolize=0");
  }
}

std::string own_random_in(const Language& language, std::string_view text) {
  for (const Token& token : code_of(tokenize(text, language.line_comment))) {
    const std::string word =
        token.kind == Token::Kind::string && token.text.size() > 2 && token.text[1] == '/'
            ? header_name(token)
            : std::string(token.text);
    if (has(language.own_random, word)) return fmt::format("it takes its random numbers from `{}`", word);
  }
  return {};
}

Candidate load_candidate(const Suite& suite, const std::vector<fs::path>& paths) {
  Strings shown;
  for (const fs::path& path : paths) {
    std::error_code error;
    const auto status = fs::status(path, error);
    if (error) fail("{}: {}; check the name, and the folder that you are in", path.string(), error.message());
    if (fs::is_other(status))
      fail("{}: this is not an ordinary file; give a source file, a folder or a program", path.string());
    if (fs::is_directory(status) && paths.size() > 1)
      fail("{}: give one folder, or only files", path.string());
    shown.push_back(path);
  }
  const fs::path& first = paths.front();
  if (paths.size() == 1 && !fs::is_directory(first)) {
    const bool named_as_source = may_be_source(suite, first);
    const std::string bytes = read_file(first, named_as_source ? largest_source_file : 1024 * megabyte);
    if (bytes.empty() && !named_as_source)
      fail("{}: this file is empty; give a source file or a built program", first.string());
    refuse_foreign(first, bytes);
    if (bytes.starts_with(elf_magic) || (bytes.starts_with("#!") && !named_as_source)) {
      return {first, ready_made_command(suite, {first.has_parent_path() ? first : "." / first})};
    }
  }
  return {join(shown, " "), read_sources(suite, paths)};
}

Candidate command_candidate(const Suite& suite, const Strings& command) {
  return {join(command, " "), ready_made_command(suite, command)};
}

Candidate load_reference(const Suite& suite) {
  if (suite.reference.empty())
    fail("{}: this needs a model solution; add `reference: FILE` to the suite", suite.files.front().string());
  Suite in_any_language;
  in_any_language.languages = suite.languages;
  in_any_language.submission = suite.submission;
  return load_candidate(in_any_language, suite.reference);
}

std::vector<fs::path> secrets_of(const Suite& suite) {
  std::vector<fs::path> secrets = suite.files;
  append(secrets, suite.reference);
  if (fs::is_directory(suite.location)) secrets.push_back(suite.location);
  if (const auto cache = cache_location()) secrets.push_back(*cache);
  return secrets;
}

}  // namespace grader
