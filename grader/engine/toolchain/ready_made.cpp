#include "toolchain/ready_made.hpp"

#include <unistd.h>

#include <system_error>

#include "os/files.hpp"
#include "source/mentions.hpp"
#include "store/source_files.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/command.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

ReadyMade ready_made_executable(const fs::path& path, const Strings& command, std::string bytes) {
  ReadyMade ready;
  ready.identity = digest_of(bytes, command);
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
    ready.out_of_reach.emplace();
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
    if (language == nullptr || language->is_linked() || !fs::is_regular_file(path, ignored)) continue;
    FileSet files{{path.filename(), read_file(path, largest_source_file)}};
    add_neighbours(suite, *language, path.parent_path(), path.filename(), files);
    if (files.size() > 1) program.listable.push_back(path.parent_path());
    for (const auto& [name, bytes] : files) {
      program.readable.push_back(path.parent_path() / name);
      const auto generator = ready.out_of_reach ? std::nullopt : own_random_in(*language, decode(bytes).text);
      if (generator) ready.out_of_reach = {*generator};
    }
  }
}

}  // namespace

void refuse_foreign(const fs::path& path, std::string_view bytes) {
  const bool mac = one_of(bytes.substr(0, 4), {"\xCF\xFA\xED\xFE", "\xCE\xFA\xED\xFE", "\xCA\xFE\xBA\xBE"});
  if (mac && extension_of(path.native()) == ".class")
    fail("{}: this is a compiled class; give its source file instead", path.string());
  if (mac || (bytes.starts_with("MZ") && bytes.find('\0') != std::string_view::npos)) {
    fail("{}: this program was built for {}, and cannot run on Linux; give its source file instead",
         path.string(), mac ? "macOS" : "Windows");
  }
}

ReadyMade ready_made_command(const Suite& suite, const Strings& command) {
  const auto found = find_tool(command.front());
  std::error_code ignored;
  const bool by_path = contains(command.front(), "/");
  const std::string bytes =
      by_path && fs::is_regular_file(command.front(), ignored) ? read_file(command.front()) : "";
  refuse_foreign(command.front(), bytes);
  ReadyMade ready;
  if (bytes.starts_with(elf_magic)) ready = ready_made_executable(command.front(), command, bytes);
  if (!found && !bytes.empty())
    fail("{0}: this file is not executable; run `chmod +x {0}`", shell_word(command.front()));
  // An interpreter that is named by its path may need nothing but the C library, and is still no student's
  // program.
  if (!ready.program.takes_whole_shim || contains(bytes, "Py_Initialize")) {
    const Program described = std::exchange(ready.program, tool_program(command));
    append(ready.program.readable, described.readable);
    ready.program.reserves_memory = true;
    ready.program.needs_terminal = true;
    ready.runtime = base_name(command.front());
  }
  if (bytes.starts_with("#!")) {
    const Strings words = words_of(bytes.substr(2, bytes.find('\n') - 2));
    if (words.empty() || !find_tool(words.front()))
      fail("{}:1: the interpreter on this line was not found; mend the line", command.front());
    if (bytes.substr(0, bytes.find('\n')).ends_with('\r'))
      fail(
          "{}:1: this line ends in CRLF, so Linux cannot find the interpreter; save the file with LF line "
          "ends",
          command.front());
    append(ready.program.readable, tool_program(words).readable);
  }
  const Language* script = command.size() > 1 ? language_of(suite.languages, command[1]) : nullptr;
  if (script != nullptr && !contains(command[1], " ") && !fs::exists(command[1], ignored) &&
      std::ranges::none_of(suite.cases,
                           [&](const Case& each) { return each.conditions.files.contains(command[1]); }))
    fail("{}: there is no such file; check the name, and the folder that you are in", command[1]);
  if (command.size() > 1) ready.identity.clear();
  allow_named_files(suite, ready);
  return ready;
}

Build build_ready_made(const ReadyMade& ready, const BuildOptions& options, Workshop& workshop) {
  const bool takes_shim = ready.program.takes_whole_shim;
  Build build{{.ok = true, .out_of_reach = ready.out_of_reach, .can = {.trace = takes_shim}},
              ready.program,
              &toolchain_for_any_command()};
  build.program.windows_habits = options.forgive_habits && takes_shim;
  build.toolchain->equip(build.program, ready.runtime, workshop);
  return build;
}

void equip_native(Program& program, const ElfFile& elf) {
  const auto is_c_runtime = [](const std::string& library) {
    return one_of(library.substr(0, library.find('.')),
                  {"libc", "libm", "libstdc++", "libgcc_s", "libc++", "libc++abi", "libunwind", "libpthread",
                   "libdl", "librt", "libasan", "libubsan", "ld-linux-x86-64", "ld-linux-aarch64"});
  };
  const Strings libraries = elf.libraries();
  const Strings imports = elf.imported_symbols();
  const bool sanitized = has(imports, "__asan_init") || has(elf.defined_symbols(), "__asan_init");
  program.takes_whole_shim =
      contains(elf.loader(), "ld-linux") && std::ranges::all_of(libraries, is_c_runtime);
  // Pipes are faster, and serve whenever the program cannot tell them from a terminal.
  program.needs_terminal = !program.takes_whole_shim || has(imports, "isatty") || has(imports, "tcgetattr");
  program.reserves_memory = sanitized;
  program.static_bytes = elf.zeroed_bytes();
  const bool is_ordinary = program.takes_whole_shim && !sanitized;
  if (is_ordinary && !elf.acts_while_loading()) program.serving.way = Serving::Way::forks;
  // These two read the machine past the shim, and with no system call.
  program.is_self_contained =
      is_ordinary && !elf.may_read_the_hardware() && !has(imports, "ftime") && !has(imports, "sched_getcpu");
  if (sanitized) {
    program.environment.emplace_back(
        "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0:symbolize=0:abort_on_error=1:handle_abort=1");
    program.environment.emplace_back("UBSAN_OPTIONS=symbolize=0");
  }
}

}  // namespace grader
