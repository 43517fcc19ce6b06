// Put before a C++ program that uses <random>, when the suite sets `rand`. A list then steers its engines and
// distributions, and a library's name gives that library's distributions. The standard classes are
// specialised and not replaced, so the program means what it meant.

#pragma GCC system_header

#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <random>
#ifdef GRADER_SHUFFLES
#include <algorithm>
#endif

#ifdef __GLIBCXX__
namespace grader_random {

typedef unsigned long long Whole;
__extension__ typedef unsigned __int128 Wide;

// How a library makes a whole number from an engine's.
enum Method { native, by_remainder, by_product, by_low_bits };

inline bool library_is(const char* name) {
  const char* library = std::getenv("GRADER_RAND");
  return library != nullptr && std::strcmp(library, name) == 0;
}

inline Method method_for(bool shuffle) {
  static const bool is_newest = library_is("msvc-2026");
  static const Method method = library_is("apple")                             ? by_low_bits
                               : library_is("msvc") || library_is("msvc-2019") ? by_remainder
                               : library_is("msvc-2022") || is_newest          ? by_product
                                                                               : native;
  return shuffle && method == by_product && !is_newest ? by_remainder : method;
}

// While one lives, engines give their own numbers.
struct Unsteered {
  static int& depth() {
    static thread_local int count = 0;
    return count;
  }
  Unsteered() { ++depth(); }
  ~Unsteered() { --depth(); }
};

inline bool is_steering() {
  static const auto ask = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "grader_is_steering"));
  return Unsteered::depth() == 0 && ask != nullptr && ask() != 0;
}

inline void note_seed(Whole seed) {
  static const auto note = reinterpret_cast<void (*)(Whole)>(dlsym(RTLD_DEFAULT, "grader_note_seed"));
  if (note != nullptr) note(seed);
}

inline Whole draw(Whole state) {
  static const auto take = reinterpret_cast<int (*)(Whole)>(dlsym(RTLD_DEFAULT, "grader_draw"));
  return static_cast<Whole>(take(state));
}

template <class Engine>
Whole own_number(Engine& engine) {
  Unsteered meanwhile;
  return engine() - Engine::min();
}

inline int floor_log2(Wide value) {
  int bits = 0;
  while (value >>= 1) ++bits;
  return bits;
}

template <class Engine>
Wide values_of() {
  return Wide(Engine::max() - Engine::min()) + 1;
}

// The low bits of the next number that leaves them all as likely.
template <class Engine>
Whole bits_from(Engine& engine, int bits) {
  const Wide values = values_of<Engine>();
  const Wide size = Wide(1) << bits;
  for (;;) {
    const Whole number = own_number(engine);
    if (number < values - values % size) return Whole(number % size);
  }
}

template <class Engine>
Whole pick_as_microsoft(Engine& engine, Wide count, Method method, int width) {
  const int bits = floor_log2(values_of<Engine>());
  int chunks = method == by_product ? 1 : 0;
  while (chunks * bits < 64 && (Wide(1) << (chunks * bits)) < count) ++chunks;
  if (bits > width) width = 64;
  const Wide words = Wide(1) << (chunks * bits < width ? chunks * bits : width);
  for (;;) {
    Wide word = 0;
    for (int i = 0; i < chunks; ++i) word = (word << bits | bits_from(engine, bits)) % words;
    if (count == words) return Whole(word);
    if (method == by_remainder && word < words - words % count) return Whole(word % count);
    if (method == by_product && word * count % words >= words % count) return Whole(word * count / words);
  }
}

template <class Engine>
Whole pick_as_apple(Engine& engine, Wide count) {
  if (count == 1) return 0;
  const Wide values = values_of<Engine>();
  const int width = floor_log2(count - 1) + 1;
  int pieces = (width + floor_log2(values) - 1) / floor_log2(values);
  const Wide wasted = values % (Wide(1) << (width / pieces));
  if (wasted > (values - wasted) / pieces) ++pieces;
  for (;;) {
    Wide number = 0;
    for (int i = 0; i < pieces; ++i) {
      const int bits = width / pieces + (i >= pieces - width % pieces ? 1 : 0);
      number = number << bits | bits_from(engine, bits);
    }
    if (number < count) return Whole(number);
  }
}

// From 0 to `most`. `width` is the bits of the result on Windows.
template <class Engine>
Whole pick(Engine& engine, Whole most, Method method, int width) {
  const Wide count = Wide(most) + 1;
  if (is_steering()) return Whole(draw(own_number(engine)) % count);
  if (method == by_low_bits) return pick_as_apple(engine, count);
  if (method != native) return pick_as_microsoft(engine, count, method, width);
#ifdef GRADER_LIST
  return pick_as_microsoft(engine, count, by_product, 64);
#else
  // The one type that is not specialised below.
  return std::uniform_int_distribution<Whole>(0, most)(engine);
#endif
}

template <class Real, class Engine>
Real fraction(Engine& engine) {
  if (is_steering()) return Real(double(draw(own_number(engine)) >> 7) / (1 << 24));
  Unsteered meanwhile;
  return std::generate_canonical<Real, std::numeric_limits<Real>::digits>(engine);
}

template <class Iterator, class Engine>
void shuffle(Iterator first, Iterator last, Engine& engine, Method method) {
  using std::swap;
  const long size = last - first;
  for (long i = 0; i + 1 < size; ++i) {
    const long at = method == by_low_bits ? i : i + 1;
    const long other =
        method == by_low_bits ? i + pick(engine, size - i - 1, method, 64) : pick(engine, at, method, 64);
    if (other != at) swap(first[at], first[other]);
  }
}

// Under a name that none of the overloads below takes.
template <class Engine>
struct Borrowed {
  typedef typename Engine::result_type result_type;
  Engine& engine;
  static constexpr result_type min() { return Engine::min(); }
  static constexpr result_type max() { return Engine::max(); }
  result_type operator()() { return engine(); }
};

struct MicrosoftRand {
  typedef unsigned result_type;
  static constexpr unsigned min() { return 0; }
  static constexpr unsigned max() { return 32767; }
  unsigned operator()() { return std::rand(); }
};

}  // namespace grader_random

namespace std {

#define GRADER_TWISTER(Engine)                                                                               \
  template <>                                                                                                \
  inline void Engine::seed(result_type value) {                                                              \
    grader_random::note_seed(value);                                                                         \
    _M_x[0] = value & max();                                                                                 \
    for (_M_p = 1; _M_p < state_size; ++_M_p)                                                                \
      _M_x[_M_p] =                                                                                           \
          ((_M_x[_M_p - 1] ^ _M_x[_M_p - 1] >> (word_size - 2)) * initialization_multiplier + _M_p) & max(); \
  }                                                                                                          \
  template <>                                                                                                \
  inline Engine::result_type Engine::operator()() {                                                          \
    if (_M_p >= state_size) _M_gen_rand();                                                                   \
    result_type number = _M_x[_M_p++];                                                                       \
    number ^= (number >> tempering_u) & tempering_d;                                                         \
    number ^= (number << tempering_s) & tempering_b;                                                         \
    number ^= (number << tempering_t) & tempering_c;                                                         \
    number ^= number >> tempering_l;                                                                         \
    return grader_random::is_steering() ? grader_random::draw(number) : number;                              \
  }
#define GRADER_CONGRUENTIAL(Engine)                                         \
  template <>                                                               \
  inline void Engine::seed(result_type value) {                             \
    grader_random::note_seed(value);                                        \
    _M_x = value % modulus == 0 ? 1 : value % modulus;                      \
  }                                                                         \
  template <>                                                               \
  inline Engine::result_type Engine::operator()() {                         \
    _M_x = _M_x * multiplier % modulus;                                     \
    return grader_random::is_steering() ? grader_random::draw(_M_x) : _M_x; \
  }
GRADER_TWISTER(mt19937)
GRADER_TWISTER(mt19937_64)
GRADER_CONGRUENTIAL(minstd_rand0)
GRADER_CONGRUENTIAL(minstd_rand)

#define GRADER_WHOLE(Type, width)                                                                         \
  template <>                                                                                             \
  template <class Engine>                                                                                 \
  inline Type uniform_int_distribution<Type>::operator()(Engine& engine, const param_type& range) {       \
    const grader_random::Whole most = grader_random::Whole(range.b()) - grader_random::Whole(range.a());  \
    return static_cast<Type>(range.a() +                                                                  \
                             grader_random::pick(engine, most, grader_random::method_for(false), width)); \
  }
GRADER_WHOLE(short, 32)
GRADER_WHOLE(unsigned short, 32)
GRADER_WHOLE(int, 32)
GRADER_WHOLE(unsigned, 32)
GRADER_WHOLE(long, 32)
GRADER_WHOLE(unsigned long, 64)
GRADER_WHOLE(long long, 64)
#ifdef GRADER_LIST
GRADER_WHOLE(unsigned long long, 64)
#endif

// Every distribution of fractions draws through this class of libstdc++'s.
#define GRADER_FRACTION(Engine, Real)                          \
  template <>                                                  \
  inline Real __detail::_Adaptor<Engine, Real>::operator()() { \
    return grader_random::fraction<Real>(_M_g);                \
  }
#ifdef GRADER_SHUFFLES
#define GRADER_SHUFFLE(Engine, Reference)                                 \
  template <class Iterator>                                               \
  void shuffle(Iterator first, Iterator last, Engine Reference engine) {  \
    const grader_random::Method method = grader_random::method_for(true); \
    if (method != grader_random::native || grader_random::is_steering())  \
      return grader_random::shuffle(first, last, engine, method);         \
    std::shuffle(first, last, grader_random::Borrowed<Engine>{engine});   \
  }
#else
#define GRADER_SHUFFLE(Engine, Reference)
#endif
#define GRADER_ENGINE(Engine)     \
  GRADER_FRACTION(Engine, double) \
  GRADER_FRACTION(Engine, float) GRADER_SHUFFLE(Engine, &) GRADER_SHUFFLE(Engine, &&)
GRADER_ENGINE(mt19937)
GRADER_ENGINE(mt19937_64)
GRADER_ENGINE(minstd_rand0)
GRADER_ENGINE(minstd_rand)

#ifdef GRADER_RANDOM_SHUFFLES
template <class Iterator, class Picker>
void grader_random_shuffle(Iterator first, Iterator last, Picker&& pick) {
  if (grader_random::method_for(true) != grader_random::by_low_bits)
    return std::random_shuffle(first, last, pick);
  for (; last - first > 1; ++first) std::iter_swap(first, first + pick(last - first));
}

// Apple's takes no notice of srand().
template <class Iterator>
void grader_random_shuffle(Iterator first, Iterator last) {
  static mt19937 apples;
  grader_random::MicrosoftRand microsofts;
  const grader_random::Method method = grader_random::method_for(true);
  if (method == grader_random::native) return std::random_shuffle(first, last);
  grader_random::Unsteered meanwhile;
  if (method == grader_random::by_low_bits) return grader_random::shuffle(first, last, apples, method);
  grader_random::shuffle(first, last, microsofts, method);
}
#define random_shuffle grader_random_shuffle
#endif

}  // namespace std

#ifdef GRADER_DEFAULT_ENGINE
#define default_random_engine GRADER_DEFAULT_ENGINE
#endif
#endif
