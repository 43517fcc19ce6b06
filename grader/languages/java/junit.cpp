// JUnit 4 and 5. Their drivers are in frameworks/.

#include "languages/java/class_file.hpp"
#include "os/files.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/regex.hpp"
#include "toolchain/command.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

// Distributions give each jar a name with no version.
Strings jars_for(const std::string& text, bool is_fifth) {
  std::string names = is_fifth ? "junit-jupiter-(api|engine|params)|junit-platform-(commons|engine|launcher)|"
                                 "opentest4j|apiguardian(-api)?|univocity-parsers"
                               : "none";
  static const RE2 fourth(R"(\borg\.junit\.[A-Z*]|\bjunit\.framework|\borg\.hamcrest)");
  if (RE2::PartialMatch(text, fourth))
    names += std::string("|junit4|junit|hamcrest") + (is_fifth ? "|junit-vintage-engine" : "");
  if (contains(text, "org.assertj")) names += "|assertj-core|byte-buddy";
  if (contains(text, "org.mockito")) names += "|mockito-(core|junit-jupiter)|byte-buddy(-agent)?|objenesis";
  Strings installed;
  const RE2 wanted("(" + names + R"()\.jar)");
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator("/usr/share/java", ignored)) {
    if (RE2::FullMatch(entry.path().filename().native(), wanted)) installed.push_back(entry.path());
  }
  // Debian's junit.jar is JUnit 3.
  if (has(installed, "/usr/share/java/junit4.jar")) std::erase(installed, "/usr/share/java/junit.jar");
  std::ranges::sort(installed);
  return installed;
}

// The course's own come first.
Language with_jars(Language java, const Strings& jars) {
  if (!java.build.empty())
    java.build.insert(java.build.end() - 1, {"-Xmaxerrs", "1000", "-cp", ".{libraries}:" + join(jars, ":")});
  return java;
}

std::shared_ptr<const fs::path> junits_driver(const TestJob& job, const std::string& name,
                                              const Strings& jars, Workshop& workshop) {
  return workshop.keep(digest_of(name, jars), [&] {
    Submission source{with_jars(job.source.language, jars), {}, {name + ".java", "grader_tests.java"}};
    for (const std::string& unit : source.units)
      source.files[unit] = generated_file(toolchain_file("java/frameworks/" + unit));
    source.files["META-INF/services/org.junit.jupiter.api.extension.Extension"] =
        generated_file("grader_support." + name);
    const Build build = build_by_commands(source, {}, workshop);
    if (!build.built.ok)
      fail_for_want_of(job.set, name.ends_with('5') ? "JUnit 5" : "JUnit 4",
                       name.ends_with('5') ? "junit5" : "junit4");
    return build.folder;
  });
}

Strings classes_from(const Strings& tests, const fs::path& folder) {
  Strings classes;
  for (const auto& [name, bytes] : read_files(folder)) {
    const auto file =
        name.ends_with(".class") && !contains(name, "$") ? read_class_file(bytes) : std::nullopt;
    const auto is_its_source = [&](const std::string& test) {
      return file && has(file->texts, base_name(test));
    };
    if (std::ranges::any_of(tests, is_its_source))
      classes.push_back(replace_all(without_extension(name), "/", "."));
  }
  return classes;
}

Build build_junit_tests(const TestJob& job, Workshop& workshop) {
  std::string text;
  for (const std::string& name : job.tests)
    text += job.source.files.contains(name) ? job.source.text_of(name) : "";
  const bool is_fifth = contains(text, "org.junit.jupiter");
  const std::string driver = is_fifth ? "grader_tests_junit5" : "grader_tests_junit4";
  Strings jars = jars_for(text.empty() ? "org.junit.Test" : text, is_fifth);
  const auto folder = junits_driver(job, driver, jars, workshop);

  Submission source = job.source;
  source.language = with_jars(source.language, jars);
  Build build = build_source(source, job.options, workshop);
  if (!build.built.ok) {
    if (contains(build.whole_log, "package org.assertj") && !job.set.is_students() && !job.set.listed)
      fail_for_want_of(job.set, "AssertJ", "libassertj-core-java");
    return build;
  }
  // What the program built must not stand in for the framework.
  Strings places = workshop.libraries().with_extension({".jar"});
  append(places, jars);
  append(places, Strings{*folder, *build.folder});
  append(places, workshop.libraries().search_folders);
  build.program.readable.push_back(*folder);
  Strings& words = build.program.arguments;
  words.erase(std::ranges::find(words, "-cp"), words.end());
  append(words, Strings{"-ea", "-cp", join(places, ":"), "grader_support." + driver});
  append(words, classes_from(job.tests, *build.folder));
  build.program.serving = {};
  build.built.can.places = false;
  // The first test loads most of the framework.
  build.warm_up = 1000;
  return build;
}

}  // namespace

Framework junit_framework() {
  return {"junit",
          "java",
          R"(\bimport\s+(?:static\s+)?(?:org\.junit|junit\.framework)\.)",
          R"re(@(?:Disabled|Ignore)\b(?:\s*\((?:"(?:[^"\\]|\\.)*"|[^)"])*\))?)re",
          build_junit_tests,
          R"(System.setProperty("grader_unfit", {} + "\t" + {}); throw new LinkageError();)",
          nullptr,
          false};
}

}  // namespace grader
