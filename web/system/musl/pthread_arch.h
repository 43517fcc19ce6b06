extern struct __pthread grader_only_thread;

static inline uintptr_t __get_tp(void) { return (uintptr_t)&grader_only_thread; }
