/* Runs tests through Unity. The linker sends each RUN_TEST here. Its messages are read from what it prints.
 */

#include "grader_tests.h"

#ifdef __cplusplus
extern "C" {
#endif

__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}

void __real_UnityDefaultTestRun(UnityTestFunction test, const char* name, int line);
void __wrap_UnityDefaultTestRun(UnityTestFunction test, const char* name, int line) {
  const UNITY_COUNTER_TYPE failures = Unity.TestFailures;
  const UNITY_COUNTER_TYPE ignores = Unity.TestIgnores;
  if (grader_is_passed_over(name)) return;
  grader_describe(name, Unity.TestFile, line, name);
  grader_start(name);
  __real_UnityDefaultTestRun(test, name, line);
  if (Unity.TestFailures != failures) grader_report("fail", "", Unity.TestFile, 0);
  if (Unity.TestIgnores != ignores) grader_report("skip", "", "", 0);
  grader_end();
}

int __real_main(int count, char** words);
int __wrap_main(int count, char** words) {
  const int status = __real_main(count, words);
  grader_finish();
  return status;
}

#ifdef __cplusplus
}
#endif
