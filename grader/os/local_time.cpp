#include "os/local_time.hpp"

#include <cctz/time_zone.h>

namespace grader {

std::optional<long long> from_local_time(const std::string& text) {
  // The C library's zone, since that is the one in which an archive's times are read.
  static const cctz::time_zone zone = [] {
    cctz::time_zone local;
    cctz::load_time_zone("libc:localtime", &local);
    return local;
  }();
  cctz::time_point<cctz::seconds> moment;
  if (!cctz::parse("%Y-%m-%d %H:%M:%S", text, zone, &moment)) return std::nullopt;
  return moment.time_since_epoch().count();
}

}  // namespace grader
