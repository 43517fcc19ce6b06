#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/fd.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::size_t limit = 1024 * megabyte);
// For files that may well be absent. Running out of descriptors is still an error.
std::optional<std::string> read_if_present(const fs::path& path, std::size_t limit = 1024 * megabyte);

// All that is in a folder of our own, at any depth.
FileSet read_files(const fs::path& folder);

// What is guarded is open to those whom its folder is open to, whatever the umask, and never to everyone.
enum class Mode { data, executable, guarded };
void write_file(const fs::path& path, std::string_view bytes, Mode mode = Mode::data);
// With any that are missing above it.
void make_guarded_folder(const fs::path& path);
void write_files(const fs::path& folder, const FileSet& files);

// A reader sees the old file or the whole new one. The second form writes piece by piece.
using Sink = std::function<void(std::string_view)>;
void write_atomically(const fs::path& path, std::string_view bytes, Mode mode = Mode::data);
void write_atomically(const fs::path& path, const std::function<void(const Sink&)>& produce,
                      Mode mode = Mode::data);
// For what cannot be made again: it is on the disk when this returns.
void write_durably(const fs::path& path, std::string_view bytes, Mode mode = Mode::data);

// The lock lasts as long as the result. Where the file system has none for folders, there is none.
Fd wait_for_lock(const fs::path& folder);

// The entries of one folder, with "2" before "10".
std::vector<fs::path> list_folder(const fs::path& folder);
bool is_within(const fs::path& path, const fs::path& folder);

// An error, with its remedy, unless all of it is written.
void write_all(const Fd& file, std::string_view bytes, const fs::path& shown_as);

class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();
  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace grader
