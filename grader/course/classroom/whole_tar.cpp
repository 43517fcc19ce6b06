#include "classroom/whole_tar.hpp"

#include <archive.h>

#include <array>
#include <boost/crc.hpp>
#include <memory>
#include <string>

#include "text/strings.hpp"

namespace grader {

bool is_a_whole_tar(std::string_view bytes, std::size_t limit) {
  const std::unique_ptr<archive, int (*)(archive*)> reader(::archive_read_new(), ::archive_read_free);
  for (const auto enable : {::archive_read_support_format_raw, ::archive_read_support_filter_gzip,
                            ::archive_read_support_filter_bzip2, ::archive_read_support_filter_xz}) {
    enable(reader.get());
  }
  archive_entry* header = nullptr;
  if (::archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK ||
      ::archive_read_next_header(reader.get(), &header) != ARCHIVE_OK)
    return false;
  boost::crc_32_type sum;
  std::size_t size = 0;
  std::size_t final_zeros = 0;
  std::array<char, 64 * kilobyte> buffer;
  while (const la_ssize_t count = ::archive_read_data(reader.get(), buffer.data(), buffer.size())) {
    if (count < 0 || size > limit) return false;
    const std::string_view piece(buffer.data(), static_cast<std::size_t>(count));
    sum.process_bytes(piece.data(), piece.size());
    size += piece.size();
    const std::size_t last = piece.find_last_not_of('\0');
    final_zeros = last == std::string_view::npos ? final_zeros + piece.size() : piece.size() - last - 1;
  }
  std::string checksum;
  for (const unsigned shift : {0U, 8U, 16U, 24U}) checksum += static_cast<char>(sum.checksum() >> shift);
  // An empty block ends a tar. Padding may follow a gzip's checksum.
  constexpr std::size_t block = 512;
  return final_zeros >= block &&
         (::archive_filter_code(reader.get(), 0) != ARCHIVE_FILTER_GZIP || contains(bytes, checksum));
}

}  // namespace grader
