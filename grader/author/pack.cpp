#include "author/pack.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <link.h>

#include "author/yaml_writer.hpp"
#include "compile/candidate.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"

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
  files["grader/share/grader/languages.yaml"] = read_file(data_folder() / "languages.yaml");
  for (const auto& entry : fs::recursive_directory_iterator(data_folder() / "shim")) {
    if (entry.is_regular_file())
      files["grader/share/grader" / entry.path().lexically_relative(data_folder())] = read_file(entry.path());
  }
  std::vector<fs::path> libraries;
  ::dl_iterate_phdr(add_library, &libraries);
  for (const fs::path& library : libraries) {
    const std::string name = library.filename();
    if (contains(library.native(), "/gconv/")) continue;
    files["grader/lib/runtime/" + (name.starts_with("ld-") ? "loader" : name)] = read_file(library);
    if (!name.starts_with("libc.so")) continue;
    // The C library loads these to convert text, and they must be of its own version.
    for (const char* part :
         {"gconv-modules", "gconv-modules.d/gconv-modules-extra.conf", "UTF-16.so", "UTF-32.so",
          "BIG5HKSCS.so", "GB18030.so", "CP932.so", "CP1252.so", "ISO8859-1.so"}) {
      if (auto bytes = read_if_present(library.parent_path() / "gconv" / part))
        files[std::string("grader/lib/runtime/gconv/") + part] = std::move(*bytes);
    }
  }
}

void write_archive(const FileSet& files, const fs::path& out) {
  const bool tar = out.native().ends_with(".tar.gz") || out.extension() == ".tgz";
  write_atomically(out, [&](const Sink& sink) {
    std::string bytes;
    const std::unique_ptr<archive, int (*)(archive*)> writer(::archive_write_new(), ::archive_write_free);
    if (tar) ::archive_write_add_filter_gzip(writer.get());
    (tar ? ::archive_write_set_format_pax_restricted : ::archive_write_set_format_zip)(writer.get());
    ::archive_write_set_options(writer.get(), "compression-level=3");
    ::archive_write_set_bytes_in_last_block(writer.get(), 1);
    const auto collect = [](archive*, void* target, const void* data, std::size_t size) {
      static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
      return static_cast<la_ssize_t>(size);
    };
    bool written = ::archive_write_open(writer.get(), &bytes, nullptr, collect, nullptr) == ARCHIVE_OK;
    for (const auto& [name, content] : files) {
      const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(::archive_entry_new(),
                                                                           ::archive_entry_free);
      ::archive_entry_set_pathname(entry.get(), name.c_str());
      ::archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
      ::archive_entry_set_mode(
          entry.get(),
          AE_IFREG | (content.starts_with("#!") || content.starts_with("\177ELF") ? 0755U : 0644U));
      ::archive_entry_set_mtime(entry.get(), default_clock, 0);
      written = written && ::archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN &&
                ::archive_write_data(writer.get(), content.data(), content.size()) >= 0;
    }
    if (!written || ::archive_write_close(writer.get()) != ARCHIVE_OK)
      fail("{}: cannot make this archive: {}", out.string(), ::archive_error_string(writer.get()));
    sink(bytes);
  });
}

std::string packages_for(const Suite& suite) {
  const std::map<std::string, std::string> packages{{"python", "python3"}, {"java", "default-jdk-headless"}};
  std::string list = "g++";
  for (const auto& [language, package] : packages) {
    const Language* asked = language_of(suite.languages, suite.submission.empty() && !suite.reference.empty()
                                                             ? suite.reference.front().string()
                                                             : suite.submission);
    if (has(suite.accepted_languages, language) || (asked != nullptr && asked->name == language))
      list += " " + package;
  }
  return list;
}

}  // namespace

void write_pack(PackKind kind, Suite suite, const fs::path& out) {
  for (Case& each : suite.cases) {
    if (each.form == Case::Form::from_reference)
      each.form = each.expected.typed.size() == each.input.size() || !each.expected.typed.empty()
                      ? Case::Form::transcript
                      : Case::Form::literal;
    each.comparison.order = each.comparison.order &&
                            (each.form == Case::Form::literal ||
                             each.expected.typed.size() == each.input.size() || !each.expected.typed.empty());
  }
  // Public cases run first, so that a program cannot keep a hidden one's input and print it in a public one.
  std::stable_partition(suite.cases.begin(), suite.cases.end(),
                        [](const Case& each) { return !each.hidden; });
  FileSet files;
  Strings reference;
  const auto script = [&](const char* name) { return read_file(data_folder() / "packs" / name); };
  if (kind == PackKind::student) {
    std::erase_if(suite.cases, [](const Case& each) { return each.hidden; });
    if (suite.cases.empty())
      fail("{}: every case is hidden, so a student pack would be empty; make some public",
           suite.location.string());
    files["check"] = script("check");
    files["README.txt"] = replace_all(script("README.txt"), "FILE",
                                      suite.submission.empty() ? "main.cpp" : shell_word(suite.submission));
    if (const auto task = read_if_present(suite.location / "task.md")) files["task.md"] = *task;
  } else {
    files["run_autograder"] = script("run_autograder");
    files["setup.sh"] =
        replace_all(script("setup.sh"), "packages=(g++)", "packages=(" + packages_for(suite) + ")");
    const Candidate model = suite.reference.empty() ? Candidate{"", ReadyMade{}} : load_reference(suite);
    for (const auto& [name, bytes] : model.submission() == nullptr ? FileSet{} : model.submission()->files)
      files["suite/reference/" + name] = bytes;
    if (model.submission() != nullptr) reference = {"reference"};
  }
  // Only what every case may know is written at the top.
  suite.defaults = {.conditions = {.limits = suite.defaults.conditions.limits,
                                   .rand = {suite.defaults.conditions.rand.library, {}},
                                   .clock = suite.defaults.conditions.clock}};
  files["suite/suite.yaml"] = suite_yaml(suite, reference);
  add_grader(files);
  write_archive(files, out);
}

}  // namespace grader
