#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "classroom/archive_kinds.hpp"
#include "os/files.hpp"
#include "os/spool.hpp"

namespace grader {

// One file of a download. Nothing is ever unpacked under its own name.
struct Entry {
  std::string name;  // UTF-8, with "/" between folders
  long long modified = 0;
  // Absent for a file that is neither source nor small enough to be source under another name.
  std::optional<Spool::Ticket> content;
  std::string refusal;
  bool is_archive = false;
  std::vector<Entry> inner;
  // Its own bytes could not be had from what holds it.
  bool is_damaged = false;
  // What holds it is an archive.
  bool is_packed = false;
  // It is an archive under another name, such as a library, and was not opened.
  bool is_unopened = false;
};

struct ReadOptions {
  std::function<bool(const std::string&)> is_source;
  // For names that are not UTF-8.
  std::string charset = "CP437";
  fs::path skipped_folder;
};

// From a folder or an archive, sorted by name, with the archives inside opened too.
std::vector<Entry> read_entries(const fs::path& path, const ReadOptions& options, Spool& spool);

// For files that come from elsewhere. No more than the largest is ever read of one, so a larger needs no
// bytes.
std::string entry_name(const std::string& raw, const ReadOptions& options);
std::size_t largest_read(const std::string& name, const ReadOptions& options);
Entry entry_from(const std::string& raw_name, std::size_t size, const std::string& bytes,
                 const ReadOptions& options, Spool& spool);

}  // namespace grader
