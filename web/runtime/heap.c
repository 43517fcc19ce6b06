// malloc(), with blocks as large as glibc's, so that the same small overruns are harmless.

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

enum { IN_USE = 0x5A17C3E9, FREED = 0x6B2D4F01, SMALL_KINDS = 64, KINDS = 256, MOST_BITS = 31 };

// It lies just before each block, where an overrun of the last one spoils it.
struct header {
  uint32_t state;
  uint32_t kind;
};

extern char heap_base[] __asm__("__heap_base");
static char* heap_end;
static void* freed[KINDS];

// With the header. Large ones come in eight steps to each doubling.
static size_t size_of(uint32_t kind) {
  if (kind < SMALL_KINDS) return 16 * (size_t)kind;
  return (size_t)(8 + (kind - SMALL_KINDS) % 8) << (7 + (kind - SMALL_KINDS) / 8);
}

static uint32_t kind_for(size_t size) {
  uint32_t kind = size < 16 * SMALL_KINDS - 8 ? (uint32_t)(size + 23) / 16 : SMALL_KINDS;
  while (kind < 2 || size_of(kind) < size + sizeof(struct header)) ++kind;
  return kind;
}

static size_t room_in(const void* block) {
  return size_of(((const struct header*)block)[-1].kind) - sizeof(struct header);
}

static void* fresh(uint32_t kind, size_t alignment) {
  const uintptr_t last = (uintptr_t)(heap_end == NULL ? heap_base : heap_end);
  char* block = (char*)((last + sizeof(struct header) + alignment - 1) & -alignment);
  char* end = block + size_of(kind) - sizeof(struct header);
  if (!grader_grow(end + sizeof(struct header))) return NULL;
  heap_end = end;
  return block;
}

static void* take(size_t size, size_t alignment, bool is_zeroed) {
  const uint32_t kind = size >> MOST_BITS == 0 ? kind_for(size) : 0;
  const bool is_reused = freed[kind] != NULL && alignment <= 16;
  void* block = is_reused ? freed[kind] : kind == 0 ? NULL : fresh(kind, alignment < 16 ? 16 : alignment);
  if (block == NULL) {
    // Linux promises memory that it has not got.
    if (size >> 40U == 0) grader_doubt("memory", "");
    errno = ENOMEM;
    return NULL;
  }
  if (is_reused) freed[kind] = *(void**)block;
  ((struct header*)block)[-1] = (struct header){IN_USE, kind};
  if (grader_junk >= 0) memset(block, grader_junk, room_in(block));
  if (is_zeroed && (is_reused || grader_junk >= 0)) memset(block, 0, size);
  return block;
}

static void require_in_use(const char* block) {
  const bool is_in_heap = block > heap_base && block < heap_end && (uintptr_t)block % 16 == 0;
  if (is_in_heap && ((const struct header*)block)[-1].state == IN_USE) {
    const char* end = block + room_in(block);
    const uint32_t next = ((const struct header*)end)->state;
    if (next == IN_USE || next == FREED || next == 0) return;
  }
  grader_doubt("misuse", "memory is freed twice, or was never allocated, or was written past its end");
  abort();
}

void* malloc(size_t size) { return take(size, 16, false); }

void* calloc(size_t count, size_t size) {
  return take(__builtin_mul_overflow(count, size, &size) ? SIZE_MAX : size, 16, true);
}

void* aligned_alloc(size_t alignment, size_t size) { return take(size, alignment, false); }

int posix_memalign(void** block, size_t alignment, size_t size) {
  return (*block = take(size, alignment, false)) == NULL ? ENOMEM : 0;
}

void free(void* block) {
  if (block == NULL) return;
  require_in_use(block);
  struct header* header = (struct header*)block - 1;
  header->state = FREED;
  if (grader_junk >= 0) memset(block, grader_junk, room_in(block));
  *(void**)block = freed[header->kind];
  freed[header->kind] = block;
}

void* realloc(void* block, size_t size) {
  if (block == NULL) return malloc(size);
  require_in_use(block);
  if (size != 0 && size <= room_in(block)) return block;
  void* larger = size == 0 ? NULL : malloc(size);
  if (larger != NULL) memcpy(larger, block, room_in(block));
  if (larger != NULL || size == 0) free(block);
  return larger;
}

// musl's own parts call these.
void* __libc_malloc(size_t size) { return malloc(size); }
void* __libc_calloc(size_t count, size_t size) { return calloc(count, size); }
void __libc_free(void* block) { free(block); }
