#include "languages/java/hosts.hpp"

#include <re2/re2.h>

#include "languages/java/class_file.hpp"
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

// As GraderHost.java reads it: the main class and its arguments, then each file's name and bytes.
std::string parcel_of(const Strings& command, const FileSet& classes) {
  std::string parcel;
  const auto add = [&](const std::string& bytes) { parcel += bytes_of(bytes.size(), 4) + bytes; };
  add(join(command, " "));
  for (const auto& [name, bytes] : classes) {
    add(name);
    add(bytes);
  }
  return parcel;
}

}  // namespace

void offer_a_host(Build& build, const Submission& source, Workshop& workshop) {
  // Such keys are ordered by their objects' own hashes, and the classes no longer show their types.
  static const RE2 key_without_a_hash(R"((?:Map|Set)\s*<\s*(?:\w+\s*\[|StringBu|Object\b))");
  Strings ours;
  if (!build.steered.empty()) ours.emplace_back("grader_support/GraderDraws");
  for (const auto& [name, file] : source.files) {
    if (file.owner == SourceFile::Owner::driver && !name.starts_with(snippet_prefix)) {
      ours.push_back("grader_support/" + without_extension(base_name(name)));
    } else if (RE2::PartialMatch(file.text, key_without_a_hash)) {
      return;
    }
  }
  const auto classes = isolated_classes(read_files(*build.folder), ours);
  const auto host = classes ? folder_of_hosts(source.language, workshop) : nullptr;
  if (!classes || !host) return;
  const Strings& plain = build.program.arguments;
  const auto path = std::ranges::find(plain, "-cp");
  Strings words(plain.begin(), path);
  words.front() = build.program.executable;
  // An error of the machine's own may leave it changed, so that ends it, even if the program would catch it.
  append(
      words,
      words_of("-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:+ExitOnOutOfMemoryError "
               "-XX:AbortVMOnException=java.lang.StackOverflowError -XX:+SuppressFatalErrorMessage "
               "--add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED "
               "--enable-native-access=ALL-UNNAMED -cp"));
  append(words, Strings{host->native(), replace_all(std::string(host_class), "/", ".")});
  build.program.serving = {
      .way = Serving::Way::threads,
      .arguments = words,
      .folders = {host},
      .is_a_giveaway = shows_the_host,
      .is_resident = true,
      .variables = {driver_variable},
      .program = std::make_shared<std::string>(parcel_of({path + 2, plain.end()}, *classes)),
      .programs_folder = *build.folder};
}

void keep_javac_warm(Program& javac, const Language& language, const FileSet& files, Workshop& workshop) {
  // The launcher expands a star, and a plugin that is listed as a service starts by itself.
  const auto has_a_plugin = [](const auto& file) { return contains(file.first, "com.sun.source"); };
  const std::string command = join(javac.arguments, " ");
  if (language.build.front() != "javac" || !has_javacs_usual_paths(language) ||
      command.find_first_of("*\r\n") != std::string::npos || std::ranges::any_of(files, has_a_plugin))
    return;
  const auto hosts = folder_of_hosts(language, workshop);
  if (!hosts) return;
  Strings words{program_for(language, {"java"}, workshop).executable, "-Xms64m",
                "-XX:CompileThresholdScaling=3", "-XX:+IgnoreUnrecognizedVMOptions",
                "--enable-native-access=ALL-UNNAMED"};
  // It runs only the JDK's own classes, and ours.
  append(words,
         Strings{"-XX:-PrintWarnings", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"});
  for (const std::string& word : javac.arguments) {
    if (word.starts_with("-J")) words.push_back(word.substr(2));
  }
  append(words, Strings{"-cp", *hosts, "grader_support.GraderCompiler"});
  javac.serving = {.way = Serving::Way::threads, .arguments = words, .folders = {hosts}, .is_resident = true};
}

}  // namespace grader
