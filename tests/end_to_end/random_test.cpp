#include "support/workspace.hpp"

namespace grader::test {
namespace {

class RandomSources : public Workspace {
 protected:
  // What it prints under these keys.
  [[nodiscard]] std::string printed(const std::string& file, const std::string& keys) const {
    write("suite.yaml", keys + "\ncases: [{name: a, stdout: \"\"}]");
    const Json result = check("suite.yaml " + file);
    const Json& divergence = result["cases"][0]["divergence"];
    return divergence.is_null() ? result.dump() : std::string(trim(divergence["actual"].get<std::string>()));
  }

  void expect_in_each_language(const std::string& keys, const std::string& numbers) const {
    for (const char* file : {"a.py", "Main.java", "a.cpp"}) EXPECT_EQ(printed(file, keys), numbers) << file;
  }

  void java(const std::string& draws) const {
    write("Main.java",
          "import java.util.*; import java.security.*; import java.util.concurrent.ThreadLocalRandom;\n"
          "public class Main { public static void main(String[] args) throws Exception { Random random = new "
          "Random(); int size = 1000;\n"
          "ThreadLocalRandom local = ThreadLocalRandom.current(); for (long each : new long[] {" +
              draws + "}) System.out.print(each + \" \"); } }");
  }

  void cpp(const std::string& body) const {
    write("a.cpp",
          "#include <algorithm>\n#include <ctime>\n#include <iostream>\n#include <random>\nusing namespace "
          "std;\n"
          "void say(double n) { cout << n << ' '; }\nint main() { " +
              body + " }");
  }
};

TEST_F(RandomSources, AListGivesTheSameNumberInEveryLanguage) {
  write("a.py", R"py(import random, secrets, tempfile, time
from random import randint
tempfile.mkdtemp()
random.seed(time.time())
print(randint(1, 1000), random.randrange(1, 1001), random.choice(range(1, 1001)), secrets.randbelow(1000) + 1, int(random.random() * 1000) + 1,
      random.Random(3).randint(1, 1000), random.SystemRandom().randint(1, 1000), int(random.uniform(1, 1001))))py");
  java(
      "random.nextInt(1000) + 1, new SecureRandom().nextInt(size) + 1, local.nextInt(1, 1001), (int) "
      "(Math.random() * size) + 1, 1 + (int) ((size) * Math.random()),"
      "(int) (random.nextDouble() * 1000) + 1, new java.util.Random(3).ints(1, 1001).findFirst().getAsInt(), "
      "SecureRandom.getInstanceStrong().nextInt(1000) + 1");
  cpp("random_device device; mt19937 engine(device()); default_random_engine timed(time(0)); mt19937_64 "
      "wide(3); uniform_int_distribution<> secret(1, 1000);"
      "say(secret(engine)); say(secret(timed)); say(secret(device)); say(engine() % 1000 + 1); "
      "say(uniform_int_distribution<size_t>(1, 1000)(wide));"
      "say(rand() % 1000 + 1); say(random() % 1000 + 1); say(secret(engine));");
  expect_in_each_language("rand: [59, 1999, 7000]", "60 1000 1 60 1000 1 60 1000");
}

TEST_F(RandomSources, AGeneratorThatIsSeededAsBeforeRepeatsItselfUnlessTheSeedIsTheTime) {
  write("a.py",
        "import random, time\nprint(*[random.Random(seed).randrange(9) for seed in (1, 1, int(time.time()), "
        "int(time.time()))])");
  java(
      "new Random(1).nextInt(9), new Random(1).nextInt(9), new "
      "Random(System.currentTimeMillis()).nextInt(9), new Random(System.currentTimeMillis()).nextInt(9)");
  cpp("for (int i = 0; i < 4; ++i) { srand(i < 2 ? 1 : time(0)); say(rand()); }");
  expect_in_each_language("rand: [1, 2, 3]", "1 1 2 3");
}

TEST_F(RandomSources, WithoutAListDrawsRepeatAndAProgramsOwnSeedHolds) {
  write("a.py",
        "import random, secrets, time\nprint(random.Random(7).randint(1, 100), int(time.time()), "
        "random.random(), secrets.randbelow(10**9))");
  java(
      "new Random(7).nextInt(100), System.currentTimeMillis() / 1000, random.nextLong(), local.nextLong(), "
      "new SecureRandom().nextLong(), (long) (Math.random() * 1e9)");
  for (const auto& [file, start] : {std::pair{"a.py", "42 1234567890 "}, {"Main.java", "36 1234567890 "}}) {
    const std::string first = printed(file, "clock: 1234567890");
    EXPECT_THAT(first, testing::StartsWith(start));
    EXPECT_EQ(printed(file, "clock: 1234567890"), first);
    EXPECT_THAT(printed(file, "clock: 1234567890\nrand: msvc"), testing::StartsWith(start));
  }
}

TEST_F(RandomSources, EachLibraryHasItsOwnDistributions) {
  cpp("mt19937 a(1120), b(1), c(1120); default_random_engine d(1120); for (int i = 0; i < 3; ++i) "
      "say(uniform_int_distribution<>(1, 100)(a));"
      "cout << uniform_int_distribution<>(0, 1499999999)(b) << ' '; vector<int> v{1, 2, 3, 4, 5, 6, 7, 8, 9, "
      "10}, w = v; shuffle(v.begin(), v.end(), c);"
      "srand(1120); random_shuffle(w.begin(), w.end()); for (int i = 0; i < 4; ++i) say(v[i]); "
      "say(uniform_int_distribution<>(1, 6)(d));"
      "for (int i = 0; i < 3; ++i) say(w[i]);");
  EXPECT_EQ(printed("a.cpp", "rand: msvc"), "56 93 35 291095845 10 3 4 2 6 9 1 5");
  EXPECT_EQ(printed("a.cpp", "rand: msvc-2022"), "73 91 26 625532997 10 3 4 2 5 9 1 5");
  EXPECT_EQ(printed("a.cpp", "rand: msvc-2026"), "73 91 26 625532997 1 10 6 9 5 4 3 5");
  EXPECT_EQ(printed("a.cpp", "rand: apple"), "100 53 77 946286476 4 6 9 8 1 7 1 4");
  EXPECT_THAT(printed("a.cpp", "rand: glibc"), testing::StartsWith("73 91 26 625532997 1 6 10 3 1 "));
  write("suite.yaml",
        "reference: a.cpp\nrand: msvc\ncases: [{name: a, stdout: '73 91 26 625532997 1 10 6 9 5 4 3 5 '}]");
  EXPECT_EQ(shell("mkdir class; cp a.cpp class; grader batch suite.yaml class --out marks").out.substr(0, 39),
            "Graded 1 of 1 student. Mean score: 1/1.");
}

TEST_F(RandomSources, LessUsualWaysOfDrawingAreSteeredAndReadingTheClockIsNoSeed) {
  write("a.py", "import random\nprint(*random.choices(range(1, 1001)), *random.sample(range(1, 1001), 2))");
  java("(int) (new Random().nextDouble() * 1000) + 1, (int) (random.nextFloat() * size) + 1, 61");
  cpp("mt19937 engine; for (int low : {1, 1, 2}) say(uniform_int_distribution<unsigned long long>(low, "
      "1000)(engine));");
  expect_in_each_language("rand: [59]", "60 60 61");
  cpp("time(0); mt19937 engine(1120); say(uniform_int_distribution<>(1, 100)(engine)); cout << "
      "mt19937_64()() << ' ' << minstd_rand(1)();");
  EXPECT_EQ(printed("a.cpp", "rand: glibc\nclock: 5"), "73 14514284786278117030 48271");
}

TEST_F(RandomSources, AJavaFractionIsFollowedToItsMultiplication) {
  write("Main.java", R"java(import static java.lang.Math.*;
import java.util.*;
public class Main {
  static class Dice extends Random { @Override public double nextDouble() { return 0.25; } }
  static Random[] generators = {new Random(), new Dice()};
  static int[] sizes = {98};
  static int top(int[] all, long unused, String text) { return all[0] + text.length(); }
  static void say(double number) { System.out.print((int) number + " "); }
  public static void main(String[] args) {
    double r = random();
    say(r * 100 + 1);
    say(10 * r);
    r *= 50;
    say(r);
    say(random() * top(sizes, 0, "ab"));
    for (Random each : generators) say(each.nextDouble() * 100);
    float narrow = (float) random();
    say(narrow * 20000);
    say(generators[0].nextFloat() * 100.0);
    say(generators[1].nextInt(100));
    say(new Scanner("0.5").nextDouble() * 100);
  }
})java");
  EXPECT_EQ(printed("Main.java", "rand: [19959, 7, 42, 19999]"), "60 9 9 7 42 25 19999 59 7 50");
}

TEST_F(RandomSources, SteeringKeepsAJavaProgramsJumpsHandlersAndLines) {
  write("Main.java", R"java(public class Main {
  public static void main(String[] args) {
    for (int i = -1; i < 3; ++i) {
      double r = Math.random();
      try {
        switch (i) {
          case -1: i += (int) (r * 2) * 1000; break;
          case 0: System.out.print((int) (r * 10) / i); break;
          case 1: System.out.print(new StringBuilder(r * 100 > 50 ? "high " : "low ")); break;
          default: switch ((int) (r * 1000)) { case 58: System.out.print("58 "); break; case 900: return; }
        }
      } catch (ArithmeticException error) {
        System.out.print("line " + error.getStackTrace()[0].getLineNumber() + " ");
      }
    }
  }
})java");
  EXPECT_EQ(printed("Main.java", "rand: [58]"), "line 8 high 58");
}

TEST_F(RandomSources, NoMarkIsMadeOfChance) {
  write("a.py", "import random\nprint(random.randrange(10**9))");
  java("random.nextLong()");
  cpp("mt19937 engine(time(0)); say(engine());");
  write("suite.yaml", "rand: msvc\ncases: [{name: a, stdout: '41'}]");
  for (const std::string file : {"a.py", "Main.java", "a.cpp"}) {
    const Finished ran = shell("grader check suite.yaml " + file);
    EXPECT_EQ(ran.status, 2) << file;
    EXPECT_THAT(ran.out, HasSubstr("There is no score."));
  }
  write("a.py", "import random\npritn(random.randrange(10**9))");
  EXPECT_THAT(shell("grader check suite.yaml a.py").out, HasSubstr("NameError"));
}

TEST_F(RandomSources, TheFixedRangeGameTakesAnyLanguageAndTrueAdviceAlone) {
  const std::string game = R"py(import random
secret = random.randint(int(input("Please Enter the Lower Limit=")), int(input("Please Enter the Upper Limit=")))
guess = int(input("Done!\n\nPlease guess the secret Number"))
print("The secret is higher" if guess < secret else "Not correct, go lower" if guess > secret else "Correct"))py";
  write("a.py", game);
  EXPECT_EQ(check("range-guess a.py")["score"], 10);
  write("a.py", edited(edited(game, "is higher", "is lower"), "go lower", "go higher"));
  EXPECT_EQ(check("range-guess a.py")["score"], 6);
  write("a.py", edited(game, "else \"Correct\"", "else \"Not correct\""));
  EXPECT_EQ(check("range-guess a.py")["score"], 4);
}

}  // namespace
}  // namespace grader::test
