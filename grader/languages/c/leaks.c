/* Linked into a build with AddressSanitizer, as C or as C++. LeakSanitizer needs ptrace, which the sandbox
   denies. So this keeps the list of live blocks itself, and at the end reports the first that nothing points
   to, or else the first that the program still holds. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

/* An older C library has it in a library of its own. */
#pragma weak dladdr

typedef unsigned long word;

int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, size_t),
                                              void (*on_free)(const volatile void*));
size_t __asan_get_alloc_stack(void* block, void** frames, size_t most, int* thread);
void* __asan_get_current_fake_stack(void);
void* __asan_addr_is_in_fake_stack(void* stack, void* address, void** begin, void** end);
void __real_exit(int status);
void* grader_map(void* at, size_t size, int rights, int flags, int file, long offset) __asm__("mmap");
extern void* __libc_stack_end;

enum holder { NOBODY, LIBRARY, PROGRAM };

struct block {
  word start;
  word size;
  word serial;
  struct block* next;
  enum holder holder;
};

enum { MOST_BLOCKS = 1 << 22, BUCKETS = 1 << 18, MOST_FRAMES = 40 };

/* Mapped, since static memory is searched for pointers. */
static struct block* blocks;
static struct block** buckets;
static struct block* spare;
static word used, serial, program_base, program_end, loader_base, loader_end;
static enum holder searcher;
static const word* stack_at_exit;
static int is_over;
static char lock;

UNCHECKED static void on_malloc(const volatile void* start, size_t size) {
  struct block* added;
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) continue;
  if (!spare && used == MOST_BLOCKS) is_over = 1;
  if (!is_over) {
    added = spare ? spare : &blocks[used++];
    spare = spare ? spare->next : NULL;
    added->start = (word)start;
    added->size = size;
    added->serial = ++serial;
    added->next = buckets[(word)start / 16 % BUCKETS];
    buckets[(word)start / 16 % BUCKETS] = added;
  }
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

UNCHECKED static void on_free(const volatile void* start) {
  struct block** link = &buckets[(word)start / 16 % BUCKETS];
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) continue;
  while (!is_over && *link && (*link)->start != (word)start) link = &(*link)->next;
  if (!is_over && *link) {
    struct block* freed = *link;
    *link = freed->next;
    freed->start = freed->size = freed->serial = 0;
    freed->next = spare;
    spare = freed;
  }
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

__attribute__((constructor(101))) static void start_watching(void) {
  const int read_and_write = 3;
  const int private_and_unreserved = 0x4022;
  blocks = (struct block*)grader_map(NULL, MOST_BLOCKS * sizeof *blocks + BUCKETS * sizeof(void*),
                                     read_and_write, private_and_unreserved, -1, 0);
  buckets = (struct block**)(blocks + MOST_BLOCKS);
  if ((word)blocks + 1 != 0) __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

/* The callers of exit() never get to free what they hold. After main() has returned, the stack holds nothing.
 */
void __wrap_exit(int status) {
  stack_at_exit = (const word*)__builtin_frame_address(0);
  __real_exit(status);
}

static int by_start(const void* a, const void* b) {
  const word first = ((const struct block*)a)->start;
  const word second = ((const struct block*)b)->start;
  return (first > second) - (first < second);
}

/* Where the allocator was called from. */
static word maker_of(const struct block* block) {
  void* frames[2];
  int thread;
  return __asan_get_alloc_stack((void*)block->start, frames, 2, &thread) > 1 ? (word)frames[1] : 0;
}

/* A block that is pointed into gets a holder, and waits in `spare` to be searched. */
UNCHECKED static void search(word from, word to) {
  for (from = (from + sizeof from - 1) / sizeof from * sizeof from; from + sizeof from <= to;
       from += sizeof from) {
    const word pointer = *(const word*)from;
    word low = 0;
    word high = used;
    while (high - low > 1) *(blocks[(low + high) / 2].start <= pointer ? &low : &high) = (low + high) / 2;
    if (blocks[low].serial == 0 || blocks[low].holder != NOBODY || pointer < blocks[low].start ||
        pointer > blocks[low].start + blocks[low].size)
      continue;
    blocks[low].holder = searcher;
    blocks[low].next = spare;
    spare = &blocks[low];
  }
}

UNCHECKED static int search_library(struct dl_phdr_info* library, size_t size, void* unused) {
  int i;
  (void)size, (void)unused;
  for (i = 0; i < library->dlpi_phnum && !strstr(library->dlpi_name, "asan"); ++i) {
    const ElfW(Phdr)* part = &library->dlpi_phdr[i];
    const word start =
        part->p_type == PT_TLS ? (word)library->dlpi_tls_data : library->dlpi_addr + part->p_vaddr;
    if (start != 0 && (library->dlpi_name[0] == 0) == (searcher == PROGRAM) &&
        (part->p_type == PT_TLS || (part->p_type == PT_LOAD && (part->p_flags & PF_W))))
      search(start, start + part->p_memsz);
    if (part->p_type == PT_LOAD && library->dlpi_name[0] == 0)
      program_base = library->dlpi_addr, program_end = start + part->p_memsz;
    if (part->p_type == PT_LOAD && strstr(library->dlpi_name, "ld-linux"))
      loader_base = library->dlpi_addr, loader_end = start + part->p_memsz;
  }
  return 0;
}

UNCHECKED static void search_stack(void) {
  const word* at;
  void* begin;
  void* end;
  search((word)stack_at_exit, (word)__libc_stack_end);
  for (at = stack_at_exit; at < (const word*)__libc_stack_end; ++at) {
    if (__asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), (void*)*at, &begin, &end))
      search((word)begin, (word)end);
  }
}

UNCHECKED static void search_all_held_by(enum holder holder) {
  searcher = holder;
  dl_iterate_phdr(search_library, NULL);
  if (holder == PROGRAM && stack_at_exit) search_stack();
  while (spare) {
    const struct block* waiting = spare;
    spare = spare->next;
    search(waiting->start, waiting->start + waiting->size);
  }
}

/* The loader's blocks belong to threads, whose stacks are not searched. */
static int is_lost(const struct block* block) {
  return block->holder == NOBODY && (maker_of(block) < loader_base || maker_of(block) >= loader_end);
}

/* What a library allocates is its own affair. */
static int is_the_programs(const struct block* block) {
  return maker_of(block) >= program_base && maker_of(block) < program_end;
}

/* Except for this, which it hands over. The stack seldom shows who asked for it. */
static int is_getlines(const struct block* block) {
  Dl_info maker;
  return block->holder == PROGRAM && dladdr && dladdr((void*)maker_of(block), &maker) && maker.dli_sname &&
         strstr(maker.dli_sname, "getdelim");
}

/* In the sanitizer's own form. */
static int report_first(int (*is_wanted)(const struct block*), const char* kind) {
  const struct block* lost = NULL;
  void* frames[MOST_FRAMES];
  int thread;
  size_t count;
  size_t i;
  for (i = 0; i < used; ++i) {
    if (blocks[i].serial != 0 && (!lost || blocks[i].serial < lost->serial) && is_wanted(&blocks[i]))
      lost = &blocks[i];
  }
  if (!lost) return 0;
  count = __asan_get_alloc_stack((void*)lost->start, frames, MOST_FRAMES, &thread);
  fprintf(stderr, "\nERROR: AddressSanitizer: %s\n", kind);
  for (i = 0; i < count; ++i) {
    if ((word)frames[i] >= program_base && (word)frames[i] < program_end)
      fprintf(stderr, "#%d 0x0 (program+0x%lx)\n", (int)i, (word)frames[i] - program_base);
  }
  return 1;
}

/* After the destructors of globals. */
__attribute__((destructor(101))) UNCHECKED static void report_first_leak(void) {
  if (is_over || used == 0) return;
  is_over = 1;
  spare = NULL;
  qsort(blocks, used, sizeof *blocks, by_start);
  search_all_held_by(LIBRARY);
  search_all_held_by(PROGRAM);
  if (!report_first(is_lost, "memory-leak") && !report_first(is_the_programs, "still-reachable"))
    report_first(is_getlines, "still-reachable from getline");
}

#ifdef __cplusplus
}
#endif
