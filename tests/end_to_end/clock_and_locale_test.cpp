#include "support/workspace.hpp"

namespace grader::test {
namespace {

class ClockAndLocale : public Workspace {
 protected:
  void expect_output(const std::string& file, const std::string& source, const std::string& output) const {
    write(file, source);
    write("suite.yaml", "help: none\ncases:\n");
    for (const std::string name : {"a", "b", "c"})
      write("suite.yaml",
            read("suite.yaml") + "  - {name: " + name + ", stdout: " + Json(output).dump() + "}\n");
    const Json result = check_both_ways("suite.yaml " + file);
    EXPECT_EQ(result["score"], 3) << source << result["cases"][0];
  }

  void expect_of_java(const std::string& body, const std::string& output) const {
    expect_output(
        "Main.java",
        "import java.util.*; import java.util.concurrent.*;\npublic class Main { public static void "
        "main(String[] words) throws Exception {\n" +
            body + "\n} }\n",
        output);
  }
};

TEST_F(ClockAndLocale, EveryLanguageSeesTheSameMoment) {
  const std::string moment = "2023-11-14 22:13:20\n";
  expect_output("main.c", R"(#include <stdio.h>
#include <time.h>
int main(void) { char s[40]; time_t now = time(0); strftime(s, 40, "%F %T", localtime(&now)); puts(s); })",
                moment);
  expect_output("main.py", "import datetime\nprint(datetime.datetime.now().strftime('%F %T'))\n", moment);
  expect_of_java(R"(System.out.printf("%tF %<tT%n", java.time.LocalDateTime.now());)", moment);
}

TEST_F(ClockAndLocale, TheUserHasOneName) {
  expect_output("main.py", "import getpass\nprint(getpass.getuser())\n", "student\n");
}

TEST_F(ClockAndLocale, AStopwatchShowsTheTimeSlept) {
  expect_output("main.py", "import time\nt = time.time()\ntime.sleep(2)\nprint(round(time.time() - t, 1))\n",
                "2.0\n");
  expect_of_java(
      "long t = System.currentTimeMillis(); Thread.sleep(2000);\n"
      "System.out.println((System.currentTimeMillis() - t) / 100);",
      "20\n");
  expect_of_java(
      "long t = System.nanoTime(); Thread.sleep(2000); for (int i = 0; i < 9000; ++i) System.nanoTime();\n"
      "System.out.println((System.nanoTime() - t) / 1000000);",
      "2009\n");
  expect_output("main.cpp", R"(#include <chrono>
#include <iostream>
#include <thread>
using namespace std::chrono;
int main() {
  const auto start = high_resolution_clock::now();
  std::this_thread::sleep_for(2s);
  std::cout << duration_cast<milliseconds>(high_resolution_clock::now() - start).count();
})",
                "2000");
}

TEST_F(ClockAndLocale, JavasUnorderedCollectionsKeepOneOrder) {
  write("Main.java",
        "class Main { public static void main(String[] words) { System.out.println(java.util.Set.of(1, 2, 3, "
        "4, 5, 6, 7, 8, 9)); } }");
  write("suite.yaml",
        "reference: Main.java\ncases: [{name: a, input: [1]}, {name: b, input: [2]}, {name: c, input: [3]}]");
  EXPECT_EQ(check_both_ways("suite.yaml Main.java")["score"], 3);
}

TEST_F(ClockAndLocale, TimedWaitsStillEnd) {
  expect_output("main.py", R"(import asyncio, queue, threading, time
t = time.time()
asyncio.run(asyncio.sleep(0.1))
print(threading.Event().wait(0.1), time.time() - t >= 0.19)
timer = threading.Timer(0.1, print, ["rang"])
timer.start()
timer.join()
while time.time() < t + 1:
    pass
)",
                "False True\nrang\n");
  expect_of_java(R"(CountDownLatch rung = new CountDownLatch(1);
new Timer(true).schedule(new TimerTask() { public void run() { rung.countDown(); } }, 200);
System.out.println(rung.await(3, TimeUnit.SECONDS) + " " + new Semaphore(0).tryAcquire(50, TimeUnit.MILLISECONDS));)",
                 "true false\n");
  expect_of_java(
      "long t = System.currentTimeMillis(); new Semaphore(0).tryAcquire(300, TimeUnit.MILLISECONDS);\n"
      "System.out.println(System.currentTimeMillis() - t >= 300);",
      "true\n");
}

TEST_F(ClockAndLocale, EveryLanguageHasTheSameLocale) {
  expect_output("main.cpp", R"(#include <iomanip>
#include <iostream>
int main() {
  std::cout.imbue(std::locale(""));
  std::cout << std::showbase << std::put_money(123450) << '\n';
})",
                "$1,234.50\n");
  expect_output("main.py",
                "import locale\nlocale.setlocale(locale.LC_ALL, 'en_US.UTF-8')\n"
                "print(locale.currency(1234.5, grouping=True))\n",
                "$1,234.50\n");
  expect_of_java("System.out.println(java.text.NumberFormat.getCurrencyInstance().format(1234.5) + \"é\");",
                 "$1,234.50é\n");
}

}  // namespace
}  // namespace grader::test
