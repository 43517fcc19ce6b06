// Project folders as they are handed in, and a course's libraries.

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Projects : public Workspace {
 protected:
  void suite(const std::string& keys) const {
    write("task/suite.yaml", "help: none\n" + keys + "\ncases: [{name: seven, stdout: \"7\\n\"}]");
  }
  [[nodiscard]] std::string verdict_on(const std::string& file, const std::string& source) const {
    write(file, source);
    return verdict("task " + file);
  }
  static std::string c_program(const std::string& header) {
    return "#include " + header + "\n#include <stdio.h>\nint main(void) { printf(\"%d\\n\", seven()); }\n";
  }
};

TEST_F(Projects, AProvidedFileIsFoundByItsPathItsNameAndInAngleBrackets) {
  write("task/kit/seven.h", "#pragma once\nint seven(void);\n");
  write("task/kit/seven.c", "#include \"seven.h\"\nint seven(void) { return 7; }\n");
  write("task/data/n.txt", "7\n");
  suite("provided: [kit/seven.h, kit/seven.c, data/n.txt]");
  for (const char* header : {"\"kit/seven.h\"", "\"seven.h\"", "<seven.h>", "<kit/seven.h>"})
    EXPECT_EQ(verdict_on("a.c", c_program(header)), "pass") << header;
  EXPECT_EQ(verdict_on("a.py", "print(open('data/n.txt').read(), end='')"), "pass");
  EXPECT_EQ(verdict_on("a.py", "print(open('n.txt').read(), end='')"), "pass");
}

TEST_F(Projects, ALibraryOfCMayBeSourceAnArchiveOrShared) {
  write("task/kit/include/seven.h", "int seven(void);\n");
  write("task/kit/src/seven.c", "int seven(void) { return 7; }\n");
  suite("libraries: [kit/]");
  EXPECT_EQ(verdict_on("a.c", c_program("<seven.h>")), "pass");
  must("cd task/kit && cc -fPIC -c src/seven.c && ar rcs libseven.a seven.o && mv seven.o ../ && rm -r src");
  EXPECT_EQ(verdict("task a.c"), "pass");
  must("cd task/kit && rm libseven.a && cc -shared ../seven.o -o libseven.so");
  EXPECT_EQ(verdict("task a.c"), "pass");
  must("grader export student task --out pack.zip && unzip -q pack.zip -d pack");
  EXPECT_EQ(shell("sh pack/check a.c").status, 0);

  write("task/kit/broken.c", "int broken( {\n");
  const Finished ran = shell("grader check task a.c");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.errors, HasSubstr("kit/broken.c: this file of `libraries` does not compile"));
}

TEST_F(Projects, JarsAndPackagesAreOnThePath) {
  write("Kit.java", "public class Kit { public static int seven() { return 7; } }");
  write("task/kit/__init__.py", "def seven(): return 7\n");
  must("javac Kit.java && jar cf task/kit.jar Kit.class && rm Kit.*");
  const std::string java =
      "public class Task { public static void main(String[] a) { System.out.println(Kit.seven()); } }";
  suite("libraries: [kit/, kit.jar]");
  EXPECT_EQ(verdict_on("Task.java", java), "pass");
  EXPECT_EQ(verdict_on("a.py", "import kit\nprint(kit.seven())"), "pass");
  suite("provided: [kit.jar]");
  EXPECT_EQ(verdict("task Task.java"), "pass");
}

TEST_F(Projects, OnlyWhatTheAskedFilesNeedIsBuilt) {
  write("work/src/main/java/Lamp.java",
        "public class Lamp { public int watts() { return new Bulb().watts; } }");
  write("work/src/main/java/Parts.java", "class Bulb { int watts = 40; }");
  write("work/src/main/java/Demo.java", "class Demo { public static void main(String[] a) { oops } }");
  write("work/src/test/java/LampTest.java",
        "import org.nowhere.Test;\npublic class LampTest { @Test void a() { for (;;) new Lamp(); } }");
  const std::string rest =
      "help: none\nrules: {no-loops: {deduct: 1}}\ncases: [{name: a, call: new Lamp().watts(), returns: 40}]";
  write("suite.yaml", "submission: Lamp.java\n" + rest);
  EXPECT_EQ(check("suite.yaml work")["score"], 1);
  write("suite.yaml", "exclude: ['src/test/**', Demo.java]\n" + rest);
  EXPECT_EQ(check("suite.yaml work")["score"], 1);
}

TEST_F(Projects, ACallReachesEachPackageOfAnEclipseProject) {
  write("suite.yaml", R"y(cases:
  - {name: a, call: "Calc.twice(3)", returns: 6}
  - {name: b, call: "roll()", rand: [3], returns: 4}
  - {name: c, call: "Adder.add(Calc.twice(1), 5)", returns: 7})y");
  write("work/src/module-info.java", "module lab {}\n");
  write("work/src/util/Adder.java",
        "package util;\npublic class Adder { public static int add(int a, int b) { return a + b; } }\n");
  write("work/src/app/Calc.java",
        "package app;\nimport util.Adder;\nclass Calc {\n  static int twice(int n) { return Adder.add(n, n); "
        "}\n"
        "  static int roll() { return new java.util.Random().nextInt(6) + 1; }\n}\n");
  EXPECT_EQ(check_both_ways("suite.yaml work")["score"], 3);
}

}  // namespace
}  // namespace grader::test
