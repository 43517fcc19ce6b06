// Writes any C++ value as a literal. Types are told by what they can do, so that no header is needed.
#pragma GCC system_header

namespace grader_driver {

// Of the overloads that fit, the one with the highest rank is chosen.
template <int N>
struct Rank : Rank<N - 1> {};
template <>
struct Rank<0> {};

template <bool>
struct If {};
template <>
struct If<true> {
  typedef void Then;
};

template <class T>
struct IfPlain : If<!__is_class(T) && !__is_union(T)> {};

template <class T>
void put(const T& value);

inline void put(bool value) { grader_driver_scalar(GRADER_TRUTH, value); }
inline void put(char value) { grader_driver_scalar(GRADER_CHARACTER, value); }
inline void put(float value) { grader_driver_scalar(GRADER_FLOAT, value); }
inline void put(double value) { grader_driver_scalar(GRADER_DOUBLE, value); }
inline void put(long double value) { grader_driver_scalar(GRADER_LONG_DOUBLE, value); }
inline void put(unsigned long value) { grader_driver_scalar(GRADER_UNSIGNED_LONG, value); }
inline void put(unsigned long long value) { grader_driver_scalar(GRADER_UNSIGNED_LONG, value); }
inline void put(decltype(nullptr)) { grader_driver_mark("null"); }

template <class Iterator>
void put_all(Iterator at, Iterator end, const char* opener, const char* closer) {
  grader_driver_mark(opener);
  for (const char* comma = ""; at != end; ++at, comma = ", ") grader_driver_mark(comma), put(*at);
  grader_driver_mark(closer);
}

inline void write_pointer(const char* value) { grader_driver_scalar(GRADER_STRING, value); }
inline void write_pointer(const volatile void* value) { grader_driver_scalar(GRADER_POINTER, value); }

// A row of a board has no zero at its end.
template <unsigned long N>
void write(const char (&value)[N], Rank<11>) {
  unsigned long size = 0;
  while (size < N && value[size] != 0) ++size;
  grader_driver_text(value, size);
}

template <class T, unsigned long N>
void write(const T (&value)[N], Rank<10>) {
  put_all(value + 0, value + N, "[", "]");
}

template <class T>
void write(T* const& value, Rank<9>) {
  write_pointer(value);
}

template <class T>
auto write(const T& value, Rank<8>)
    -> decltype(typename T::traits_type(), grader_driver_text(value.data(), 0)) {
  grader_driver_text(value.data(), value.size());
}

template <class T, class = typename T::mapped_type>
void write(const T& value, Rank<7>) {
  const char* comma = "";
  grader_driver_mark("{");
  for (const auto& entry : value)
    grader_driver_mark(comma), put(entry.first), grader_driver_mark(": "), put(entry.second), comma = ", ";
  grader_driver_mark("}");
}

template <class T, class = typename T::key_type>
void write(const T& value, Rank<6>) {
  put_all(value.begin(), value.end(), "{", "}");
}

template <class T>
auto write(const T& value, Rank<5>) -> decltype(void(value.begin() != value.end())) {
  put_all(value.begin(), value.end(), "[", "]");
}

// A stack or a queue keeps its items in a protected member.
template <class T, class Items = typename T::container_type>
void write(const T& value, Rank<5>) {
  struct Opened : T {
    static const Items& items_of(const T& whole) { return whole.*&Opened::c; }
  };
  put(Opened::items_of(value));
}

template <int N, class T>
void get();

template <class T>
void put_elements(const T&, Rank<0>) {}

template <class T, int N>
auto put_elements(const T& value, Rank<N>) -> typename If<(N > 0)>::Then {
  put_elements(value, Rank<N - 1>());
  grader_driver_mark(N > 1 ? ", " : ""), put(get<N - 1>(value));
}

// A pair or a tuple.
template <template <class...> class T, class... Elements>
auto write(const T<Elements...>& value, Rank<4>) -> decltype(void(&get<0>(value))) {
  grader_driver_mark("("), put_elements(value, Rank<sizeof...(Elements)>()), grader_driver_mark(")");
}

template <class T>
auto write(const T& value, Rank<4>) -> decltype(void(value.has_value()), void(*value)) {
  value.has_value() ? put(*value) : put(nullptr);
}

// An element of a vector<bool> is a class.
template <class T>
auto write(const T& value, Rank<3>)
    -> decltype(void(const_cast<T&>(value).flip()), put(static_cast<bool>(value))) {
  put(static_cast<bool>(value));
}

template <class T>
auto write(const T& value, Rank<3>) -> typename IfPlain<T>::Then {
  grader_driver_scalar(GRADER_LONG, static_cast<long long>(value));
}

#if __cplusplus >= 201703L
// A plain struct has as many fields as it takes pairs of braces.
template <class T>
constexpr int count_fields(Rank<0>) {
  return 0;
}

template <class... Fields>
void put_fields(const Fields&... fields) {
  int index = 0;
  grader_driver_mark("<=\"\" {");
  ((grader_driver_mark(index > 0 ? ", " : ""), grader_driver_scalar(GRADER_INT, index++),
    grader_driver_mark(": "), put(fields)),
   ...);
  grader_driver_mark("}>");
}

#define GRADER_FIELDS(count, braces, ...)           \
  template <class T, class = decltype(T braces)>    \
  constexpr int count_fields(Rank<count>) {         \
    return count;                                   \
  }                                                 \
  template <class T>                                \
  void put_struct(const T& value, char(*)[count]) { \
    const auto& [__VA_ARGS__] = value;              \
    put_fields(__VA_ARGS__);                        \
  }
#define GRADER_BRACES(...) \
  { __VA_ARGS__ }
GRADER_FIELDS(1, GRADER_BRACES({}), a)
GRADER_FIELDS(2, GRADER_BRACES({}, {}), a, b)
GRADER_FIELDS(3, GRADER_BRACES({}, {}, {}), a, b, c)
GRADER_FIELDS(4, GRADER_BRACES({}, {}, {}, {}), a, b, c, d)
GRADER_FIELDS(5, GRADER_BRACES({}, {}, {}, {}, {}), a, b, c, d, e)
GRADER_FIELDS(6, GRADER_BRACES({}, {}, {}, {}, {}, {}), a, b, c, d, e, f)
GRADER_FIELDS(7, GRADER_BRACES({}, {}, {}, {}, {}, {}, {}), a, b, c, d, e, f, g)
GRADER_FIELDS(8, GRADER_BRACES({}, {}, {}, {}, {}, {}, {}, {}), a, b, c, d, e, f, g, h)

template <class T, class = decltype(T{{}, {}, {}, {}, {}, {}, {}, {}, {}})>
constexpr int count_fields(Rank<9>) {
  return 0;
}

template <class T, class = typename If<__is_aggregate(T) && __is_class(T)>::Then,
          int count = count_fields<T>(Rank<9>())>
auto write(const T& value, Rank<1>) -> typename If<(count > 0)>::Then {
  grader_driver_is_result() ? put_struct(value, static_cast<char(*)[count]>(nullptr))
                            : grader_driver_mark("?");
}
#endif

template <class T>
void write(const T&, Rank<0>) {
  grader_driver_mark("?");
}

// The rank brings in, when this is instantiated, the overload for streams that follows the student's code.
template <class T>
void put(const T& value) {
  write(value, Rank<12>());
}

template <class T>
void show(const T& value) {
  grader_driver_begin(0), put(value), grader_driver_end();
}

template <class T>
void show(const T* values, long count) {
  grader_driver_begin(0), put_all(values, values + count, "[", "]"), grader_driver_end();
}

// After a call that gives nothing, the comma is the built-in one.
struct grader_result {};

template <class T>
void operator,(const T& value, grader_result) {
  grader_driver_begin(1), put(value), grader_driver_end();
}

template <class Signature>
void has(Signature* function) {
  grader_driver_scalar(GRADER_OPAQUE, function);
}

template <class Signature, class Class>
void has(Signature Class::*function) {
  grader_driver_scalar(GRADER_OPAQUE, function);
}

template <class T>
T&& any_value();

template <class Class, class... Parameters>
Class make(Parameters... parameters) {
  return Class(static_cast<Parameters&&>(parameters)...);
}

// It is compiled and never run, so that the linker misses one that has no body.
template <class Class, class... Parameters>
auto has_constructor(void (*)(Parameters...)) -> decltype(void(Class(any_value<Parameters>()...))) {
  has(&make<Class, Parameters...>);
}

}  // namespace grader_driver
