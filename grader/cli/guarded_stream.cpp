#include "cli/guarded_stream.hpp"

namespace grader {

GuardedStream::~GuardedStream() {
  pass_on(defuser_.finish());
  stream_.rdbuf(inner_);
}

void GuardedStream::write_commands(std::ostream& stream, std::string_view text) {
  auto* guard = dynamic_cast<GuardedStream*>(stream.rdbuf());
  if (guard == nullptr) {
    stream << text;
  } else if (!guard->pass_on(text)) {
    stream.setstate(std::ios::badbit);
  }
}

std::streamsize GuardedStream::xsputn(const char* text, std::streamsize size) {
  const std::scoped_lock lock(mutex_);
  return pass_on(defuser_.add({text, static_cast<std::size_t>(size)})) ? size : 0;
}

GuardedStream::int_type GuardedStream::overflow(int_type c) {
  if (c == traits_type::eof()) return traits_type::not_eof(c);
  const char byte = traits_type::to_char_type(c);
  return xsputn(&byte, 1) == 1 ? c : traits_type::eof();
}

}  // namespace grader
