// Follows the student's code, in which a class may have its own operator<<.
#pragma GCC system_header
#if defined(_GLIBCXX_OSTREAM) || defined(_LIBCPP_OSTREAM)

namespace grader_driver {

template <class Buffer>
struct Relay : Buffer {
  int overflow(int grader_byte) {
    grader_text += static_cast<char>(grader_byte);
    return grader_byte;
  }
  ::std::basic_string<typename Buffer::char_type> grader_text;
};

template <class Shown, class Stream = ::std::ostream>
auto write(const Shown& grader_value, Rank<2>)
    -> decltype(void(any_value<Stream&>() << const_cast<Shown&>(grader_value))) {
  Relay< ::std::basic_streambuf<typename Stream::char_type> > grader_relay;
  Stream grader_stream(&grader_relay);
  grader_stream << const_cast<Shown&>(grader_value);
  grader_driver_mark("<");
  grader_driver_text(grader_relay.grader_text.data(), grader_relay.grader_text.length());
  grader_driver_mark(">");
}

}  // namespace grader_driver

#endif
