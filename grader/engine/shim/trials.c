// Forks a switchboard once for each tweak, before any of its own code has run. See examine/trials.hpp.

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shim.h"

enum { LOG_SIZE = 400000, LONGEST_ENTRY = 200, MOST_STALLS = 4, STALL_MS = 500, LONGEST_NAME = 1024 };

// What a trial leaves for the process that started it.
static struct Shared {
  long steps;
  bool was_stopped;
  size_t logged;
  char log[LOG_SIZE];
} * shared;

static long most_steps;
static long watch_until = -1;

EXPORTED int grader_trial_chosen;

static void note(int where, const char* name, double value) {
  const long offset = lseek(STDOUT_FILENO, 0, SEEK_CUR);
  if (offset > watch_until || shared->logged + LONGEST_ENTRY > LOG_SIZE) {
    watch_until = -1;
    return;
  }
  char* end = shared->log + shared->logged;
  shared->logged += (size_t)(name == NULL ? snprintf(end, LONGEST_ENTRY, "%d %ld\n", where, offset)
                                          : snprintf(end, LONGEST_ENTRY, "%d %ld %.100s %.15g\n", where,
                                                     offset, name, value));
}

EXPORTED void grader_trial_step(int where, const char* name, double value) {
  if (watch_until >= 0) note(where, name, value);
  if (++shared->steps <= most_steps) return;
  shared->was_stopped = true;
  fflush(stdout);
  _exit(EXIT_FAILURE);
}

static void become_trial(int typed, int printed, long most_output) {
  dup2(typed, STDIN_FILENO);
  dup2(printed, STDOUT_FILENO);
  if (watch_until >= 0) setvbuf(stdout, NULL, _IONBF, 0);
  const struct rlimit size = {(rlim_t)most_output, (rlim_t)most_output};
  setrlimit(RLIMIT_FSIZE, &size);
  // For a loop in which no step is counted.
  const struct itimerval busy = {.it_value = {0, STALL_MS * 1000L}};
  setitimer(ITIMER_PROF, &busy, NULL);
  alarm(3);
}

static void report(int tried, int status, int printed, const char* kept_name, char* buffer,
                   long most_output) {
  const ssize_t output =
      pread(printed, buffer, (size_t)lseek(printed, 0, SEEK_CUR) % (size_t)(most_output + 1), 0);
  const int kept = open(kept_name, O_RDONLY | O_CLOEXEC);
  const ssize_t file = kept < 0 || output < 0 ? 0 : pread(kept, buffer + output, (size_t)most_output, 0);
  if (kept >= 0) {
    close(kept);
    unlink(kept_name);
  }
  dprintf(tried, "%d %d %zd %zd\n", grader_trial_chosen,
          WIFEXITED(status) && !shared->was_stopped ? WEXITSTATUS(status) : -1, output, file);
  if (output < 0 || file < 0 || write(tried, buffer, (size_t)(output + file)) < 0) _exit(EXIT_FAILURE);
}

static void report_steps(void) {
  const int file = open(SHIM_STEPS_FILE, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  dprintf(file, "%.*s%s", LOG_SIZE, shared->log, shared->logged + LONGEST_ENTRY > LOG_SIZE ? "" : "end\n");
  close(file);
}

// The whole list is read first, since a trial's exit would move a stream that it shares.
static char* read_list(void) {
  FILE* list = fopen(SHIM_TRIALS_FILE, "re");
  char* text = NULL;
  size_t size = 0;
  if (list == NULL || getdelim(&text, &size, '\0', list) < 0) _exit(EXIT_FAILURE);
  fclose(list);
  return text;
}

void run_trials(void) {
  unsetenv(SHIM_TRIALS);
  char* rest = read_list();
  const long allowed = most_steps = strtol(rest, &rest, 10);
  const long most_output = strtol(rest, &rest, 10);
  watch_until = strtol(rest, &rest, 10);
  const char* kept_name = ++rest;
  while (*rest != '\n') ++rest;
  *rest++ = '\0';

  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  char* buffer = malloc(2 * (size_t)most_output);
  const int typed = open(SHIM_TYPED_FILE, O_RDONLY | O_CLOEXEC);
  const int printed = open(".grader-printed", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  const int tried = open(SHIM_TRIED_FILE, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  dup2(typed, STDERR_FILENO);

  int stalls = 0;
  for (long steps_left = 20 * allowed;
       rest[0] != '\0' && rest[1] != '\0' && steps_left > 0 && stalls < MOST_STALLS;
       steps_left -= shared->steps) {
    grader_trial_chosen = (int)strtol(rest, &rest, 10);
    shared->steps = 0;
    shared->was_stopped = false;
    lseek(typed, 0, SEEK_SET);
    lseek(printed, 0, SEEK_SET);
    const pid_t child = fork();
    if (child == 0) {
      free(buffer);
      become_trial(typed, printed, most_output);
      return;
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) break;
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)) ++stalls;
    report(tried, status, printed, kept_name, buffer, most_output);
    if (grader_trial_chosen != 0) continue;
    if (watch_until >= 0) report_steps();
    watch_until = -1;
    most_steps = allowed / 100 + (WIFEXITED(status) && !shared->was_stopped ? 10 * shared->steps : 0);
  }
  _exit(EXIT_SUCCESS);
}
