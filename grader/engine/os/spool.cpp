#include "os/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "os/files.hpp"
#include "os/system_error.hpp"

namespace grader {

Spool::Spool() {
  const TempFolder folder;
  file_ = Fd(::open((folder.path() / "spool").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file_) fail_system("create a temporary file");
}

Spool::Ticket Spool::put(std::string_view bytes) {
  const std::scoped_lock lock(*mutex_);
  write_all(file_, bytes, "a temporary file");
  return {std::exchange(size_, size_ + bytes.size()), bytes.size()};
}

std::string Spool::get(Ticket ticket) const {
  std::string bytes(ticket.size, '\0');
  if (::pread(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(ticket.offset)) !=
      static_cast<ssize_t>(bytes.size()))
    fail_system("read back a temporary file");
  return bytes;
}

}  // namespace grader
