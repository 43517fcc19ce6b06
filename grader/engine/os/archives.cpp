#include "os/archives.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <utility>

#include "text/error.hpp"

namespace grader {

void write_archive(const fs::path& out, const std::function<void(const AddFile&)>& produce, Mode mode) {
  constexpr time_t start_of_2025 = 1'735'689'600;
  const bool tar = out.native().ends_with(".tar.gz") || out.extension() == ".tgz";
  const Utf8Locale locale;
  write_atomically(
      out,
      [&](const Sink& sink) {
        // The sink may throw, so it is never called from within the library.
        std::string pending;
        const std::unique_ptr<archive, int (*)(archive*)> writer(::archive_write_new(), ::archive_write_free);
        const auto require = [&](bool written) {
          if (!written)
            fail("{}: cannot make this archive: {}", out.string(), ::archive_error_string(writer.get()));
          sink(std::exchange(pending, ""));
        };
        if (tar) ::archive_write_add_filter_gzip(writer.get());
        (tar ? ::archive_write_set_format_pax_restricted : ::archive_write_set_format_zip)(writer.get());
        ::archive_write_set_options(writer.get(), "compression-level=3");
        ::archive_write_set_bytes_in_last_block(writer.get(), 1);
        const auto collect = [](archive*, void* target, const void* data, std::size_t size) {
          static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
          return static_cast<la_ssize_t>(size);
        };
        require(::archive_write_open(writer.get(), &pending, nullptr, collect, nullptr) == ARCHIVE_OK);
        produce([&](const std::string& name, std::string_view content) {
          const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(::archive_entry_new(),
                                                                               ::archive_entry_free);
          ::archive_entry_set_pathname(entry.get(), name.c_str());
          ::archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
          ::archive_entry_set_mode(
              entry.get(),
              AE_IFREG | (content.starts_with("#!") || content.starts_with("\177ELF") ? 0755U : 0644U));
          ::archive_entry_set_mtime(entry.get(), start_of_2025, 0);
          require(::archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN &&
                  ::archive_write_data(writer.get(), content.data(), content.size()) >= 0);
        });
        require(::archive_write_close(writer.get()) == ARCHIVE_OK);
      },
      mode);
}

}  // namespace grader
