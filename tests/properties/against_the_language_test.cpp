// Our verdict on a call is what the language's own equality says, and on a rule what was really called.

#include <random>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

// "@" stands for a smaller value.
struct Grammar {
  Strings leaves;
  Strings wrappers;
};

class AgainstTheLanguage : public Workspace {
 protected:
  // Of the same shape but for one choice or none, so that they are often equal. The student's is one of the
  // next two.
  std::vector<std::pair<std::string, std::string>> pairs_from(const Grammar& grammar, std::size_t count) {
    std::vector<std::pair<std::string, std::string>> pairs;
    while (pairs.size() < count) {
      const std::size_t depth = below(3);
      const std::size_t differs_at = below(depth + 2);
      std::pair<std::string, std::string> pair;
      for (std::size_t level = 0; level <= depth; ++level) {
        const Strings& choices = level == 0 ? grammar.leaves : grammar.wrappers;
        const std::size_t chosen = below(choices.size());
        const std::size_t other = level == differs_at ? (chosen + 1 + below(2)) % choices.size() : chosen;
        pair = {replace_all(choices[chosen], "@", pair.first), replace_all(choices[other], "@", pair.second)};
      }
      pairs.push_back(pair);
    }
    return pairs;
  }

  // `oracle` prints true or false for each case.
  void expect_agreement(const std::string& call, const std::string& model, const std::string& work,
                        const std::string& oracle) const {
    const Finished told = shell(oracle);
    ASSERT_EQ(told.status, 0) << told.errors;
    const Strings said = lines_of(lower(told.out));
    std::string suite = fmt::format("reference: {}\nhelp: none\ncases:\n", model);
    for (std::size_t i = 0; i < said.size(); ++i)
      suite += fmt::format("  - {{name: c{0}, call: '{1}({0})'}}\n", i, call);
    write("suite.yaml", suite);
    const Json result = check("suite.yaml " + work);
    EXPECT_THAT(said, testing::IsSupersetOf({"true", "false"}));
    for (std::size_t i = 0; i < said.size(); ++i)
      EXPECT_EQ(result["cases"][i]["verdict"], said[i] == "true" ? "pass" : "wrong-output")
          << result["cases"][i];
  }

  static std::string listed(const std::vector<std::pair<std::string, std::string>>& pairs,
                            bool of_the_model) {
    Strings values;
    for (const auto& [first, second] : pairs) values.push_back(of_the_model ? first : second);
    return join(values, ",\n");
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  std::mt19937 random_{1};
};

TEST_F(AgainstTheLanguage, PythonsValues) {
  const auto pairs = pairs_from(
      {{"3.7e-19", "0", "False", "0.0", "1", "True", "Fraction(1)", "'1'", "None", "{}", "set()",
        "Decimal('0.50')", "0.5", "''", "b''"},
       {"[@]", "(@,)", "deque([@])", "Box(@)", "Bag(@)", "{'k': @}", "{'j': @}", "[@, 1]", "[1, @]"}},
      80);
  for (const bool of_the_model : {true, false})
    write(of_the_model ? "model.py" : "work.py",
          "from collections import deque\nfrom decimal import Decimal\nfrom fractions import Fraction\nfrom "
          "kinds import *\n"
          "def value(i): return [" +
              listed(pairs, of_the_model) + "][i]\n");
  write("kinds.py",
        "from dataclasses import dataclass\n@dataclass\nclass Box:\n  item: object\n@dataclass\nclass Bag:\n "
        " item: object\n");
  expect_agreement(
      "value", "model.py", "work.py",
      "python3 -c 'import model, work\nfor i in range(80): print(model.value(i) == work.value(i))'");
}

TEST_F(AgainstTheLanguage, JavasValues) {
  const auto pairs = pairs_from({{"3.7e-19", "0.0", "1.5", "\"1.5\"", "\"\"", "true", "\"true\""},
                                 {"List.of(@)", "new ArrayList<>(List.of(@))", "Set.of(@)", "Map.of(1, @)",
                                  "Map.of(2, @)", "List.of(@, 1)"}},
                                16);
  const auto source = [&](const std::string& name, bool of_the_model) {
    return fmt::format(
        "import java.util.*;\nclass {} {{ static Object of(int i) {{ return new Object[] {{{}}}[i]; }} }}\n",
        name, listed(pairs, of_the_model));
  };
  write("model/V.java", source("V", true));
  write("work/V.java", source("V", false));
  write("Oracle.java", source("A", true) + replace_all(source("B", false), "import java.util.*;", "") +
                           "class Oracle { public static void main(String[] a) { for (int i = 0; i < 16; "
                           "++i) System.out.println(A.of(i).equals(B.of(i))); } }");
  expect_agreement("V.of", "model", "work", "javac -d oracle Oracle.java && java -cp oracle Oracle");
}

TEST_F(AgainstTheLanguage, CppsValues) {
  const auto pairs = pairs_from({{"{3.7e-19, \" \", {}}", "{3.7e-19, \"\", {}}", "{0, \"\", {}}",
                                  "{1, \"a\", {1, 2}}", "{1, \"a\", {2, 1}}", "{1, \"a\", {1, 2, 2}}"},
                                 {"@"}},
                                24);
  const std::string head =
      "#include <iostream>\n#include <set>\n#include <tuple>\n#include <vector>\nusing T = "
      "std::tuple<double, std::string, "
      "std::set<int>>;\n";
  const auto function = [&](const std::string& name, bool of_the_model) {
    return fmt::format("T {}(int i) {{ return std::vector<T>{{{}}}[i]; }}\n", name,
                       listed(pairs, of_the_model));
  };
  write("model.cpp", head + function("value", true));
  write("work.cpp", head + function("value", false));
  write("oracle.cpp", head + function("a", true) + function("b", false) +
                          "int main() { for (int i = 0; i < 24; ++i) std::cout << std::boolalpha << (a(i) == "
                          "b(i)) << '\\n'; }");
  expect_agreement("value", "model.cpp", "work.cpp", "g++ oracle.cpp -o oracle && ./oracle");
}

TEST_F(AgainstTheLanguage, WhosePythonFunctionIsCalled) {
  const std::vector<std::pair<std::string, std::string>> ways{
      {"import math", "math.gcd"},
      {"import math as m", "m.gcd"},
      {"from math import gcd", "gcd"},
      {"from math import gcd as g", "g"},
      {"from math import *", "gcd"},
      {"def gcd(a, b): return 2", "gcd"},
      {"gcd = lambda a, b: 2", "gcd"},
      {"class K:\n  def gcd(self, a, b): return 2", "K().gcd"},
      {"from math import *\ndef gcd(a, b): return 2", "gcd"}};
  const Strings uses{"@(4, 6)", "other = @\nother(4, 6)", "list(map(@, [4], [6]))",
                     "def f(): return @(4, 6)\nf()"};
  Strings students;
  for (const auto& [set_up, name] : ways) {
    for (const std::string& use : uses)
      write("class/" + students.emplace_back(fmt::format("s{:02}", students.size())) + ".py",
            set_up + "\n" + replace_all(use, "@", name) + "\nprint(1)\n");
  }
  write("suite.yaml", "rules: {forbid-call: [gcd]}\ncases: [{name: a, stdout: \"1\\n\"}]");
  must("grader batch suite.yaml class --out marks");
  write("spy.py",
        "import glob, math\nfor name in sorted(glob.glob('class/*')):\n  calls = []\n  math.gcd = lambda *a: "
        "calls.append(a)\n"
        "  exec(open(name).read(), {'print': id})\n  print(not calls)\n");
  const Strings kept = lines_of(lower(shell("python3 spy.py").out));
  const Json results = Json::parse(read("marks/results.json"))["submissions"];
  ASSERT_EQ(kept.size(), students.size());
  for (std::size_t i = 0; i < kept.size(); ++i)
    EXPECT_EQ(results[i]["rules"][0]["passed"].dump(), kept[i]) << read("class/" + students[i] + ".py");
}

}  // namespace
}  // namespace grader::test
