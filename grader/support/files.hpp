#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

namespace fs = std::filesystem;

// Contents by relative path.
using FileSet = std::map<std::string, std::string>;

inline constexpr std::size_t kilobyte = 1024;
inline constexpr std::size_t megabyte = 1024 * kilobyte;

std::string read_file(const fs::path& path, std::size_t limit = 1024 * megabyte);
// For files that may well be absent. Running out of descriptors is still an error.
std::optional<std::string> read_if_present(const fs::path& path, std::size_t limit = 1024 * megabyte);

enum class Mode { data, executable };
void write_file(const fs::path& path, std::string_view bytes, Mode mode = Mode::data);
void write_files(const fs::path& folder, const FileSet& files);

// A reader sees the old file or the whole new one. The second form writes piece by piece.
using Sink = std::function<void(std::string_view)>;
void write_atomically(const fs::path& path, std::string_view bytes);
void write_atomically(const fs::path& path, const std::function<void(const Sink&)>& produce);

// The entries of one folder, with "2" before "10".
std::vector<fs::path> list_folder(const fs::path& folder);
bool is_within(const fs::path& path, const fs::path& folder);
// True for a relative path that cannot lead out of the folder it is joined to.
bool stays_inside(std::string_view relative);
std::string extension_of(std::string_view name);
std::string base_name(std::string_view name);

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
