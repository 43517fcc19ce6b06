#include "languages/java/hosts.hpp"

#include <re2/re2.h>

#include "languages/java/isolation.hpp"
#include "os/files.hpp"
#include "text/digest.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

// Null if they do not build.
std::shared_ptr<const fs::path> folder_of_hosts(const Language& language, Workshop& workshop) {
  Language bare = language;
  bare.build =
      words_of("javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx512m -d .");
  const std::string key = digest_of("hosts", identity_of_tools(bare, workshop));
  return workshop.keep(key, [&]() -> std::shared_ptr<const fs::path> {
    FileSet sources;
    for (const std::string name : {"GraderHost.java", "GraderCompiler.java"})
      sources[bare.build.emplace_back(name)] = toolchain_file("java/" + name);
    Program javac = program_for(bare, bare.build, workshop);
    javac.reserves_memory = true;
    const ToolRun made = workshop.cached(key, [&] { return workshop.run_tool(javac, sources, {}); });
    return made.ok ? workshop.install(made.files) : nullptr;
  });
}

}  // namespace

void offer_a_host(Build& build, const Submission& source, Workshop& workshop) {
  // Such keys are ordered by their objects' own hashes, and the classes no longer show their types.
  static const RE2 key_without_a_hash(R"((?:Map|Set)\s*<\s*(?:\w+\s*\[|StringBu|Object\b))");
  for (const auto& [name, file] : source.files) {
    if (RE2::PartialMatch(file.text, key_without_a_hash)) return;
  }
  const auto classes = isolated_classes(read_files(*build.folder));
  const auto host = classes ? folder_of_hosts(source.language, workshop) : nullptr;
  if (!classes || !host) return;
  const auto folder = workshop.install(*classes);
  const Strings& plain = build.program.arguments;
  Strings words(plain.begin(), plain.end() - 3);
  words.front() = build.program.executable;
  // An error of the machine's own may leave it changed, so that ends it, even if the program would catch it.
  append(
      words,
      words_of("-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:+ExitOnOutOfMemoryError "
               "-XX:AbortVMOnException=java.lang.StackOverflowError -XX:+SuppressFatalErrorMessage "
               "--add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED "
               "--enable-native-access=ALL-UNNAMED -cp"));
  append(words, Strings{host->native(), replace_all(std::string(host_class), "/", "."), folder->native(),
                        plain.back()});
  build.program.serving = {Serving::Way::threads, words, {host, folder}, shows_the_host};
}

void keep_javac_warm(Program& javac, const Language& language, const FileSet& files, Workshop& workshop) {
  // The launcher expands a star, and a plugin that is listed as a service starts by itself.
  const auto has_a_plugin = [](const auto& file) { return contains(file.first, "com.sun.source"); };
  const std::string command = join(javac.arguments, " ");
  if (language.build.front() != "javac" || !contains(join(language.build, " "), javacs_usual_paths) ||
      command.find_first_of("*\r\n") != std::string::npos || std::ranges::any_of(files, has_a_plugin))
    return;
  const auto hosts = folder_of_hosts(language, workshop);
  if (!hosts) return;
  Strings words{program_for(language, {"java"}, workshop).executable, "-Xms64m",
                "-XX:+IgnoreUnrecognizedVMOptions", "--enable-native-access=ALL-UNNAMED"};
  for (const std::string& word : javac.arguments) {
    if (word.starts_with("-J")) words.push_back(word.substr(2));
  }
  append(words, Strings{"-cp", *hosts, "grader_support.GraderCompiler"});
  javac.serving = {.way = Serving::Way::threads, .arguments = words, .folders = {hosts}, .is_resident = true};
}

}  // namespace grader
