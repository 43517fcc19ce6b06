// What musl's own start-up would set.

#include "libc.h"
#include "locale_impl.h"
#include "pthread_impl.h"

struct pthread grader_only_thread = {.self = &grader_only_thread, .tid = 1, .locale = &libc.global_locale};

// The compiler has turned each destructor into a call of atexit().
void __libc_exit_fini(void) {}

void grader_use_utf8(void) { libc.global_locale.cat[LC_CTYPE] = &__c_dot_utf8; }
