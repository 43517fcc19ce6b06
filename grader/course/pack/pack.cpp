#include "pack/pack.hpp"

#include <link.h>

#include <cmath>

#include "examine/candidate.hpp"
#include "os/archives.hpp"
#include "os/files.hpp"
#include "os/installation.hpp"
#include "pack/toolchain_record.hpp"
#include "run/environment.hpp"
#include "sketch/interface.hpp"
#include "suite/writer.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/test_builds.hpp"

namespace grader {
namespace {

int add_library(dl_phdr_info* library, std::size_t /*size*/, void* paths) {
  if (library->dlpi_name[0] == '/')
    static_cast<std::vector<fs::path>*>(paths)->emplace_back(library->dlpi_name);
  return 0;
}

// The C library and its loader go in too, so that the pack runs where the system's own are older than ours.
void add_grader(FileSet& files) {
  files["grader/bin/grader"] = read_file(data_folder() / "packs/launcher");
  files["grader/libexec/grader"] = read_file(own_executable());
  for (const char* name : {"warden", "shim.so"})
    files[std::string("grader/lib/grader/") + name] = read_file(helper_folder() / name);
  const auto add_folder = [&](const fs::path& from, const fs::path& to) {
    for (const auto& [name, bytes] : read_files(from)) files[to / name] = bytes;
  };
  add_folder(helper_folder() / locale_folder, fs::path("grader/lib/grader") / locale_folder);
  for (const char* folder : {"shim", "languages"})
    add_folder(data_folder() / folder, fs::path("grader/share/grader") / folder);
  std::vector<fs::path> libraries;
  ::dl_iterate_phdr(add_library, &libraries);
  for (const fs::path& library : libraries) {
    const std::string name = library.filename();
    if (contains(library.native(), "/gconv/")) continue;
    files["grader/lib/runtime/" + (name.starts_with("ld-") ? "loader" : name)] = read_file(library);
    if (!name.starts_with("libc.so")) continue;
    // The C library loads these to convert text, and they must be of its own version.
    Strings parts{"gconv-modules", "gconv-modules.d/gconv-modules-extra.conf"};
    for (const std::string& module : words_of(
             "UTF-16 UTF-32 ISO8859-1 CP1250 CP1251 CP1252 CP1253 CP1254 CP1255 CP1256 CP1257 CP1258 IBM874 "
             "BIG5 BIG5HKSCS EUC-CN libGB GBK GB18030 CP932 UHC libKSC"))
      parts.push_back(module + ".so");
    for (const std::string& part : parts) {
      if (auto bytes = read_if_present(library.parent_path() / "gconv" / part))
        files["grader/lib/runtime/gconv/" + part] = std::move(*bytes);
    }
  }
}

// Once the hidden cases are gone. The others stay worth what they were.
void keep_only_what_is_public(Suite& suite) {
  if (suite.rubric.total) suite.rubric.total = std::round(suite.max_score() * 1e9) / 1e9;
  std::erase_if(suite.groups, [&](const Group& group) {
    return std::ranges::count(suite.cases, group.name, &Case::group) == 0;
  });
  for (Group& group : suite.groups) {
    double worth = 0;
    for (const Case& each : suite.cases) worth += each.group == group.name ? each.points * each.weight : 0;
    if (group.points) group.points = std::round(worth * 1e9) / 1e9;
    std::erase_if(group.needs, [&](const std::string& need) { return suite.group_called(need) == nullptr; });
    group.student_files.reset();
  }
  suite.functions = functions_named_by_snippets(suite);
}

void keep_only_public_tests(Suite& suite, std::size_t index) {
  TestSet& set = suite.test_sets[index];
  set.files = test_files_for({.test_set = index}, suite);
  if (set.listed)
    std::erase_if(*set.listed, [&](const ListedTest& test) { return test.is_hidden || set.is_students(); });
}

// A pack's suite is in the project's folder, so the files keep their names.
void add_project_files(Suite& packed, FileSet& files) {
  std::erase_if(packed.test_sets, [](const TestSet& set) { return !set.listed || set.listed->empty(); });
  for (TestSet& set : packed.test_sets) {
    set.paths = set.bug_paths = {};
    for (const auto& [name, bytes] : set.files) files["suite/" + set.paths.emplace_back(name)] = bytes;
    for (const auto& [bug, parts] : set.bugs) {
      const std::string folder = "bugs-" + digest_of(set.group).substr(0, 8);
      for (const auto& [name, bytes] : parts)
        files[fmt::format("suite/{}/{}.d/{}", folder, bug, name)] = bytes;
      set.bug_paths = {folder};
    }
  }
  packed.libraries = packed.library_names;
  // An archive of files has no empty folder.
  std::erase_if(packed.libraries, [&](const std::string& name) {
    return std::ranges::none_of(
        packed.library_files, [&](const auto& file) { return name == "." || file.first.starts_with(name); });
  });
  for (const auto& [name, path] : packed.library_files) files["suite/" + name] = read_file(path);
}

}  // namespace

Suite suite_for_pack(PackKind kind, Suite suite) {
  for (Case& each : suite.cases) {
    if (each.form == Case::Form::from_reference)
      each.form = each.exact_input ? Case::Form::literal : Case::Form::transcript;
  }
  if (kind == PackKind::student) {
    for (std::size_t i = 0; i < suite.test_sets.size(); ++i) keep_only_public_tests(suite, i);
    std::erase_if(suite.cases,
                  [&](const Case& each) { return each.hidden || suite.marks_students_tests(each); });
  }
  if (suite.cases.empty())
    fail("{}: every case is hidden, so a student pack would be empty; make some public", suite.location);
  // Only what every case may know is written at the top.
  const Conditions shared = suite.defaults.conditions;
  suite.defaults = {
      .conditions = {.limits = shared.limits, .rand = {shared.rand.library}, .clock = shared.clock},
      .meanings = suite.defaults.meanings};
  if (kind == PackKind::student) keep_only_what_is_public(suite);
  suite.reference = {};
  suite.starter = suite.starter_files.empty() ? Strings{} : Strings{"starter"};
  suite.provided = suite.provided_files.empty() ? Strings{} : Strings{"provided"};
  suite.answers.clear();
  // Only a download says when work was handed in.
  suite.rubric.late.reset();
  return suite;
}

Strings differences_of_student_pack(const Suite& suite) {
  Strings sentences;
  for (const TestSet& set : suite.test_sets) {
    if (set.is_students())
      sentences.push_back(fmt::format(
          "Group {} marks the student's own tests against the instructor's programs. The pack does not "
          "hold those, so it leaves the group out.",
          set.group));
  }
  for (const Group& group : suite.groups) {
    const auto is_public_in_it = [&](const Case& each) { return each.group == group.name && !each.hidden; };
    if (!group.student_files || std::ranges::none_of(suite.cases, is_public_in_it) ||
        std::ranges::is_permutation(*group.student_files, suite.submission))
      continue;
    sentences.push_back(fmt::format(
        "Group {} is marked with the student's {} and the instructor's other files. The pack does not hold "
        "those, so it builds that group from the student's own files, and a fault in one may show in the "
        "other.",
        group.name, join(*group.student_files, ", ")));
  }
  return sentences;
}

void write_pack(PackKind kind, const Suite& suite, Workshop& workshop, const fs::path& out) {
  Suite packed = suite_for_pack(kind, suite);
  FileSet files;
  const auto script = [&](const char* name) { return read_file(data_folder() / "packs" / name); };
  if (kind == PackKind::student) {
    files["check"] = script("check");
    files["README.txt"] = replace_all(script("README.txt"), "FILE", asked_files_for_shell(suite));
    for (const std::string& sentence : differences_of_student_pack(suite))
      files["NOTE.txt"] += sentence + "\n";
    if (files.contains("NOTE.txt")) files["README.txt"] += "\n" + files["NOTE.txt"];
    if (const auto task = read_if_present(joined_path(suite.location, "task.md"))) files["task.md"] = *task;
  } else {
    files["run_autograder"] = script("run_autograder");
    const Candidate model = suite.reference.empty() ? Candidate{"", ReadyMade{}} : load_reference(suite);
    files["setup.sh"] = script("setup.sh");
    files["toolchain.txt"] = record_toolchain(packed, model.submission(), workshop);
    if (const Submission* source = model.submission()) {
      for (const auto& [name, file] : source->files) files["suite/reference/" + name] = file.saved;
      packed.reference = {"reference"};
    }
  }
  for (const auto& [name, bytes] : suite.provided_files) files["suite/provided/" + name] = bytes;
  for (const auto& [name, bytes] : suite.starter_files) files["suite/starter/" + name] = bytes;
  for (Case& each : packed.cases) {
    if (!each.is_played()) continue;
    const std::string folder = "players/" + digest_of(each.player_files).substr(0, 8);
    for (const auto& [name, bytes] : each.player_files)
      files[fmt::format("suite/{}/{}", folder, name)] = bytes;
    each.player = {joined_path(folder, each.player_main), folder};
  }
  add_project_files(packed, files);
  files["suite/suite.yaml"] = suite_yaml(packed, bundled_languages());
  add_grader(files);
  write_archive(out, [&](const AddFile& add) {
    for (const auto& [name, content] : files) add(name, content);
  });
}

}  // namespace grader
