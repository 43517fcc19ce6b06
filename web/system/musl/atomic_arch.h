// There is one thread.

#define a_cas a_cas
static inline int a_cas(volatile int* place, int expected, int wanted) {
  const int found = *place;
  if (found == expected) *place = wanted;
  return found;
}

#define a_cas_p a_cas_p
static inline void* a_cas_p(volatile void* place, void* expected, void* wanted) {
  void* found = *(void**)place;
  if (found == expected) *(void**)place = wanted;
  return found;
}

#define a_crash __builtin_trap
