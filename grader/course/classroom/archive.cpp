#include "classroom/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "classroom/whole_tar.hpp"
#include "os/archives.hpp"
#include "os/files.hpp"
#include "os/system_error.hpp"
#include "source/file_kinds.hpp"
#include "source/notebook.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t largest_source = 2 * megabyte;
constexpr std::size_t largest_unnamed_source = 100 * kilobyte;
constexpr std::size_t largest_inner_archive = 100 * megabyte;
constexpr std::size_t most_unpacked = 1024 * megabyte;
constexpr std::size_t most_kept = 32 * megabyte;
constexpr std::size_t most_inner_files = 5'000;
constexpr std::size_t most_entries = 500'000;
constexpr int deepest_archive = 3;

using Archive = std::unique_ptr<archive, int (*)(archive*)>;
// Reads a file's bytes, but stops soon after the limit. Throws if they are damaged.
using Fetch = std::function<std::string(std::size_t limit)>;

class Unreadable : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Damaged : public Unreadable {
  using Unreadable::Unreadable;
};

// What one student's archive may come to, with all the archives inside it.
struct Budget {
  std::size_t files = 0;
  std::size_t unpacked = 0;
  std::size_t kept = 0;
};

Archive new_reader() {
  Archive reader(::archive_read_new(), ::archive_read_free);
  for (const auto enable : {::archive_read_support_format_zip, ::archive_read_support_format_tar,
                            ::archive_read_support_format_7zip, ::archive_read_support_format_rar,
                            ::archive_read_support_format_rar5, ::archive_read_support_filter_gzip,
                            ::archive_read_support_filter_bzip2, ::archive_read_support_filter_xz}) {
    enable(reader.get());
  }
  return reader;
}

std::string complaint_of(archive* reader) {
  const char* text = ::archive_error_string(reader);
  return text == nullptr ? "it is damaged" : std::string(trim(text));
}

std::string read_data(archive* reader, std::size_t limit) {
  std::string bytes;
  std::array<char, 64 * kilobyte> buffer;
  while (bytes.size() <= limit) {
    const la_ssize_t count = ::archive_read_data(reader, buffer.data(), buffer.size());
    if (count < 0) throw Damaged("it cannot be unpacked: " + complaint_of(reader));
    if (count == 0) return bytes;
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

std::string read_start(const fs::path& path, std::size_t limit) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(std::min<std::size_t>(fs::file_size(path), limit) + 1, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!file.is_open() || file.bad()) throw Damaged("it cannot be read: " + describe_errno());
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

class Reader {
 public:
  Reader(const ReadOptions& options, Spool& spool) : options_(options), spool_(spool) {}

  std::vector<Entry> read_archive(archive* reader, int depth, Budget* budget) {
    std::vector<Entry> entries;
    archive_entry* header = nullptr;
    for (int status = 0; (status = ::archive_read_next_header(reader, &header)) != ARCHIVE_EOF;) {
      // A header that is skipped is a file that is lost.
      if (status == ARCHIVE_FATAL || status == ARCHIVE_RETRY)
        throw Unreadable("it cannot be unpacked: " + complaint_of(reader));
      const auto size = static_cast<std::size_t>(std::max<la_int64_t>(0, ::archive_entry_size(header)));
      if (budget != nullptr) charge(*budget, size, ::archive_entry_pathname(header));
      if (entries.size() > most_entries)
        throw Unreadable(fmt::format("it has more than {} files", most_entries));
      const char* raw_name = ::archive_entry_pathname(header);
      Entry entry{.name = entry_name(
                      raw_name == nullptr ? fmt::format("unnamed-{}", entries.size()) : raw_name, options_),
                  .modified = ::archive_entry_mtime(header),
                  .is_packed = true};
      if (::archive_entry_filetype(header) == AE_IFDIR || entry.name.ends_with('/')) continue;
      if (!stays_inside(entry.name) || entry.name.substr(1).starts_with(":/")) {
        entry.refusal = "its path leads out of the folder";
      } else if (::archive_entry_filetype(header) != AE_IFREG ||
                 ::archive_entry_hardlink(header) != nullptr) {
        entry.refusal = "it is a link or a special file";
      } else if (::archive_entry_is_encrypted(header) != 0) {
        entry.refusal = "it is protected by a password";
        entry.is_damaged = true;
      } else {
        take(entry, size, depth, budget, [&](std::size_t limit) { return read_data(reader, limit); });
      }
      entries.push_back(std::move(entry));
    }
    return entries;
  }

  void read_folder(const fs::path& folder, const std::string& prefix, std::vector<Entry>& entries) {
    for (const fs::path& path : list_folder(folder)) {
      std::error_code ignored;
      if (fs::equivalent(path, options_.skipped_folder, ignored)) continue;
      if (entries.size() > most_entries)
        fail("{}: more than {} files; grade the class in parts", folder.string(), most_entries);
      struct stat status {};
      ::lstat(path.c_str(), &status);
      Entry entry{.name = prefix + entry_name(path.filename(), options_), .modified = status.st_mtime};
      if (::access(path.c_str(), S_ISDIR(status.st_mode) ? R_OK | X_OK : R_OK) != 0 &&
          !S_ISLNK(status.st_mode)) {
        entry.refusal = "it cannot be read: " + describe_errno();
        entry.is_damaged = true;
      } else if (S_ISDIR(status.st_mode)) {
        const std::size_t before = entries.size();
        if (!is_litter(entry.name)) read_folder(path, entry.name + "/", entries);
        // A student whose folder is empty still gets a row.
        if (entries.size() > before || (!prefix.empty() && !is_litter(entry.name))) continue;
        entry.name += '/';
      } else if (!S_ISREG(status.st_mode)) {
        entry.refusal = "it is a link or a special file";
      } else {
        take(entry, static_cast<std::size_t>(status.st_size), 0, nullptr,
             [&](std::size_t limit) { return read_start(path, limit); });
      }
      entries.push_back(std::move(entry));
    }
  }

  Entry read_bytes(const std::string& raw_name, std::size_t size, const std::string& bytes) {
    Entry entry{.name = entry_name(raw_name, options_)};
    take(entry, size, 0, nullptr, [&](std::size_t) { return bytes; });
    return entry;
  }

 private:
  // A virtual environment alone has more files than a student may.
  static void charge(Budget& budget, std::size_t size, const char* name) {
    const bool is_ignored = name != nullptr && is_litter(replace_all(name, "\\", "/"));
    if (!is_ignored && ++budget.files > most_inner_files)
      throw Unreadable(fmt::format("it holds more than {} files", most_inner_files));
    if (size > most_unpacked || (budget.unpacked += size) > most_unpacked)
      throw Unreadable("it unpacks to more than " + size_text(most_unpacked));
    if (budget.kept > most_kept)
      throw Unreadable("it holds more than " + size_text(most_kept) + " of source");
  }

  void open_inner(Entry& entry, const std::string& bytes, int depth, Budget* outer_budget) {
    Budget own;
    const Archive reader = new_reader();
    if (::archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
      throw Unreadable("it cannot be unpacked: " + complaint_of(reader.get()));
    auto inner = read_archive(reader.get(), depth + 1, outer_budget == nullptr ? &own : outer_budget);
    if (inner.empty()) throw Unreadable("it holds no files");
    if ((::archive_format(reader.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
        !is_a_whole_tar(bytes, 2 * most_unpacked))
      throw Unreadable("it is cut short, or fails its checksum");
    entry.inner = std::move(inner);
  }

  void take(Entry& entry, std::size_t size, int depth, Budget* budget, const Fetch& fetch) {
    if (is_litter(entry.name)) return;
    entry.is_archive = is_named_as_archive(entry.name);
    const bool source = options_.is_source(entry.name);
    const std::size_t limit =
        largest_read(entry.name, options_) / static_cast<std::size_t>(entry.is_archive ? 1 + 3 * depth : 1);
    try {
      if (entry.is_archive && depth >= deepest_archive)
        throw Unreadable(fmt::format("archives are nested more than {} deep", deepest_archive));
      std::string bytes = fetch(size > limit ? kilobyte : limit);
      const bool is_too_large = std::max(size, bytes.size()) > limit;
      if (is_too_large && (source || entry.is_archive))
        throw Unreadable("it is larger than " + size_text(limit));
      if (entry.is_archive) return open_inner(entry, bytes, depth, budget);
      entry.is_unopened = is_an_archive_in_disguise(entry.name, bytes);
      if (entry.is_unopened && source) throw Unreadable("it is an archive under the name of source");
      if (is_too_large || (!source && contains(decode(bytes).text, std::string_view("\0", 1)))) return;
      if (is_notebook(entry.name)) bytes = without_outputs(bytes);
      if (budget != nullptr) budget->kept += bytes.size();
      entry.content = spool_.put(bytes);
    } catch (const Damaged& problem) {
      entry.refusal = problem.what();
      entry.is_damaged = true;
    } catch (const Unreadable& problem) {
      entry.refusal = problem.what();
    }
  }

  const ReadOptions& options_;
  Spool& spool_;
};

}  // namespace

// A backslash can be half of a Big5 or GBK character, so names are decoded before it is taken as a
// separator.
std::string entry_name(const std::string& raw, const ReadOptions& options) {
  std::string name = raw;
  if (first_invalid_utf8(raw)) {
    std::string bytes = raw;
    for (std::size_t i = 1; options.charset == "CP437" && i < bytes.size(); ++i) {
      if (bytes[i] == '\\' && !is_ascii(bytes[i - 1])) bytes[i] = '_';
    }
    name = valid_utf8(decode(bytes, options.charset).text);
  }
  name = replace_all(composed(name), "\\", "/");
  while (contains(name, "//") || contains(name, "/./"))
    name = replace_all(replace_all(name, "//", "/"), "/./", "/");
  return name.starts_with("./") && name.size() > 2 ? name.substr(2) : name;
}

std::size_t largest_read(const std::string& name, const ReadOptions& options) {
  if (is_named_as_archive(name)) return largest_inner_archive;
  if (!options.is_source(name)) return largest_unnamed_source;
  return is_notebook(name) ? largest_notebook : largest_source;
}

Entry entry_from(const std::string& raw_name, std::size_t size, const std::string& bytes,
                 const ReadOptions& options, Spool& spool) {
  const Utf8Locale locale;
  return Reader(options, spool).read_bytes(raw_name, size, bytes);
}

std::vector<Entry> read_entries(const fs::path& path, const ReadOptions& options, Spool& spool) {
  const Utf8Locale locale;
  if (!encode("a", {options.charset}))
    fail("--charset {} is not known; try BIG5, GBK or CP932, or see `iconv -l`", options.charset);
  Reader reader(options, spool);
  std::vector<Entry> entries;
  std::error_code error;
  const auto status = fs::status(path, error);
  if (error)
    fail("{}: {}; give the zip from your LMS, or a folder of submissions", path.string(), error.message());
  if (fs::is_directory(status)) {
    reader.read_folder(path, "", entries);
  } else {
    try {
      const Archive download = new_reader();
      if (::archive_read_open_filename(download.get(), path.c_str(), 64 * kilobyte) != ARCHIVE_OK)
        throw Unreadable("it is not a zip or a folder: " + complaint_of(download.get()));
      entries = reader.read_archive(download.get(), 0, nullptr);
    } catch (const Unreadable& problem) {
      fail("{}: {}. Download it again, or unpack it and give the folder", path.string(), problem.what());
    }
  }
  std::ranges::stable_sort(entries, natural_less, &Entry::name);
  return entries;
}

}  // namespace grader
