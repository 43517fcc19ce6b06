// Makes a player of a Kattis validator, when built into it as C or as C++. Before the validator's main, it
// starts the same file again as the validator proper, and passes lines between that and the program.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { accepted = 42, rejected = 43, most_arguments = 64, longest_message = 2000 };
// After this many milliseconds, the validator and the program are taken to be waiting for each other.
enum { patience = 5000 };

static void put_utf8(unsigned long code, FILE* out) {
  static const unsigned long leads[] = {0, 0xC0, 0xE0, 0xF0};
  const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  fputc((int)(leads[more] | code >> (6 * more)), out);
  for (int i = more - 1; i >= 0; --i) fputc((int)(0x80 | ((code >> (6 * i)) & 0x3F)), out);
}

static unsigned long code_at(const char* digits) {
  const char four[] = {digits[0], digits[1], digits[2], digits[3], 0};
  return strtoul(four, NULL, 16);
}

// `opening` is a key and the quote that starts its text, which cannot stand like that inside any other text.
static void copy_text(const char* json, const char* opening, FILE* out) {
  static const char escapes[] = "b\bf\fn\nr\rt\t\"\"\\\\";
  for (const char* at = strstr(json, opening) + strlen(opening); *at != '"'; ++at) {
    if (*at != '\\') {
      fputc(*at, out);
    } else if (*++at != 'u') {
      fputc(strchr(escapes, *at)[1], out);
    } else {
      unsigned long code = code_at(at + 1);
      at += 4;
      if (code >= 0xD800 && code < 0xDC00) {
        code = 0x10000 + ((code & 0x3FF) << 10) + (code_at(at + 3) & 0x3FF);
        at += 6;
      }
      put_utf8(code, out);
    }
  }
  fflush(out);
}

static void save_text(const char* json, const char* opening, FILE* file) {
  if (file == NULL) exit(1);
  copy_text(json, opening, file);
  fclose(file);
}

static void put_escaped(int byte) {
  if (byte < ' ' || byte == '"' || byte == '\\')
    printf("\\u%04x", byte);
  else
    putchar(byte);
}

static void end_with(const char* verdict, const char* message) {
  printf("{\"verdict\":\"%s\",\"message\":\"", verdict);
  for (; *message != 0; ++message) put_escaped((unsigned char)*message);
  puts("\"}");
  fflush(stdout);
  _exit(0);
}

// False once the validator has no more to say.
static int type_a_line(int replies) {
  struct pollfd wanted = {replies, POLLIN, 0};
  if (poll(&wanted, 1, patience) == 0)
    end_with("fail", "Your program waits for input where it should print a line.");
  unsigned char byte = 0;
  if (read(replies, &byte, 1) != 1) return 0;
  fputs("{\"type\":\"", stdout);
  while (byte != '\n') {
    put_escaped(byte);
    if (read(replies, &byte, 1) != 1) break;
  }
  puts("\"}");
  fflush(stdout);
  return 1;
}

static void become_the_validator(const char* self, const char* opening) {
  char* flags = NULL;
  size_t size = 0;
  save_text(opening, "\"input\":\"", fopen("case.in", "w"));
  save_text(opening, "\"answer\":\"", fopen("case.ans", "w"));
  save_text(opening, "\"args\":\"", open_memstream(&flags, &size));
  mkdir("feedback", S_IRWXU);
  const char* arguments[most_arguments] = {self, "case.in", "case.ans", "feedback/"};
  for (int i = 4; i < most_arguments - 1; ++i) {
    arguments[i] = strtok(i == 4 ? flags : NULL, " ");
    if (arguments[i] == NULL) break;
  }
  execv("/proc/self/exe", (char* const*)arguments);
  _exit(1);
}

static void give_the_verdict(int status, const char* last_news) {
  char message[longest_message] = "The judge rejected this dialogue.";
  FILE* own = fopen("feedback/teammessage.txt", "r");
  if (own != NULL) {
    message[fread(message, 1, sizeof message - 1, own)] = 0;
    fclose(own);
  }
  if (WIFEXITED(status) && WEXITSTATUS(status) == rejected) end_with("fail", message);
  if (!WIFEXITED(status) || WEXITSTATUS(status) != accepted) _exit(1);
  if (strstr(last_news, "\"exit\":") != NULL && strstr(last_news, "\"exit\":0") == NULL)
    end_with("fail", "Your program should end with status 0.");
  end_with("pass", "");
}

__attribute__((constructor(101))) static void play(int argc, char** argv) {
  if (argc > 1) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    return;
  }
  char* news = NULL;
  size_t size = 0;
  int output[2];
  int replies[2];
  if (getline(&news, &size, stdin) < 0 || pipe(output) != 0 || pipe(replies) != 0) _exit(1);
  if (fork() == 0) {
    dup2(output[0], STDIN_FILENO);
    dup2(replies[1], STDOUT_FILENO);
    close(output[1]);
    become_the_validator(argv[0], news);
  }
  close(output[0]);
  close(replies[1]);
  signal(SIGPIPE, SIG_IGN);
  FILE* to_validator = fdopen(output[1], "w");
  do {
    if (getline(&news, &size, stdin) < 0) _exit(1);
    copy_text(news, "\"output\":\"", to_validator);
  } while (strstr(news, "\"ended\":true") == NULL && type_a_line(replies[0]));
  fclose(to_validator);
  // It may not be able to end until what it still writes has been read.
  for (char unheard = 0; read(replies[0], &unheard, 1) == 1;) {
  }
  int status = 0;
  wait(&status);
  give_the_verdict(status, news);
}
