#include "os/installation.hpp"

#include <link.h>
#include <sys/auxv.h>

#include "os/files.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// The notes of the main program, which hold the linker's hash of it.
int collect_notes(dl_phdr_info* program, std::size_t /*size*/, void* notes) {
  for (int i = 0; i < program->dlpi_phnum; ++i) {
    const auto& header = program->dlpi_phdr[i];
    if (header.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
    const auto* start = reinterpret_cast<const char*>(program->dlpi_addr + header.p_vaddr);
    static_cast<std::string*>(notes)->append(start, header.p_memsz);
  }
  return 1;
}

fs::path installed(const char* relative) {
  fs::path folder = own_executable().parent_path().parent_path() / relative;
  if (!fs::is_directory(folder)) {
    fail("{} is missing; keep bin/, lib/ and share/ together, or install grader again", folder.string());
  }
  return folder;
}

}  // namespace

fs::path own_executable() {
  // When started through a bundled loader, /proc/self/exe is the loader, and the loader has no base address.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* started_as = reinterpret_cast<const char*>(::getauxval(AT_EXECFN));
  static const fs::path path = fs::canonical(::getauxval(AT_BASE) == 0 ? started_as : "/proc/self/exe");
  return path;
}

fs::path helper_folder() { return installed("lib/grader"); }

fs::path data_folder() { return installed("share/grader"); }

std::string_view version() { return GRADER_VERSION; }

const std::string& build_stamp() {
  static const std::string stamp = [] {
    std::string notes;
    ::dl_iterate_phdr(collect_notes, &notes);
    return digest_of(version(), notes, read_file(helper_folder() / "shim.so"));
  }();
  return stamp;
}

}  // namespace grader
