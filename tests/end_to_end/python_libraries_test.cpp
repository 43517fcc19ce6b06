#include "support/workspace.hpp"

namespace grader::test {
namespace {

class PythonLibraries : public Workspace {
 protected:
  void SetUp() override { one_case(R"(stdout: "6\n")"); }
  void expect_no_verdict(const std::string& file, const std::string& reason) const {
    const Finished run = shell("grader check --format json suite.yaml " + file);
    EXPECT_EQ(run.status, 2) << run.out;
    const Json result = run.json()["cases"][0];
    EXPECT_EQ(result["verdict"], "not-run");
    EXPECT_TRUE(contains(result["message"].get<std::string>(), reason)) << result["message"];
  }
};

TEST_F(PythonLibraries, ImportsAndPlotsCostNothing) {
  if (shell("/usr/bin/python3 -c 'import pandas, matplotlib'").status != 0) GTEST_SKIP();
  write("suite.yaml", "limits: {time: 300ms, memory: 48MB}\ncases: [{name: one, stdout: \"6\\n\"}]");
  write("a.py",
        "import matplotlib, os\nmatplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt, pandas as pd\n"
        "row = pd.Series([1, 2, 3])\nrow.plot()\nplt.savefig('a.png')\nplt.show()\n"
        "assert os.path.getsize('a.png') > 1000\nprint(row.sum())\n");
  EXPECT_EQ(verdict("suite.yaml a.py"), "pass");
  write("a.py", "import numpy\nwhile True: pass\n");
  EXPECT_EQ(verdict("suite.yaml a.py"), "time-limit");
}

TEST_F(PythonLibraries, NumPyRepeatsAndLeavesTheSuitesDrawsAlone) {
  if (shell("/usr/bin/python3 -c 'import numpy'").status != 0) GTEST_SKIP();
  write("model.py", "import numpy as np\nprint(np.random.rand(), np.random.default_rng().random())\n");
  write("a.py", read("model.py") + "pass\n");
  write("suite.yaml", "reference: model.py\ncases: [{name: one, input: []}]");
  EXPECT_EQ(verdict("suite.yaml a.py"), "pass");
  one_case(R"(rand: [5, 1, 2], stdout: "6\n")");
  write("a.py", "import random, numpy\nprint(random.randint(1, 6))\n");
  EXPECT_EQ(verdict("suite.yaml a.py"), "pass");
}

TEST_F(PythonLibraries, OneThatTheMachineLacksIsNotTheStudentsFault) {
  write("a.py", "try:\n    import xgboost\nexcept ImportError:\n    exit('no')\nprint(7)\n");
  expect_no_verdict("a.py", "pip install xgboost");
  write("a.py", "import nunpy\nprint(6)\n");
  EXPECT_EQ(verdict("suite.yaml a.py"), "crash");
  one_case("call: six(), returns: 6");
  write("a.py", "import xgboost\ndef six(): return xgboost.SIX\n");
  expect_no_verdict("a.py", "pip install xgboost");
}

TEST_F(PythonLibraries, AWindowHasNoVerdict) {
  write("Main.java",
        "public class Main { public static void main(String[] args) {\n"
        "  javax.swing.SwingUtilities.invokeLater(() -> new javax.swing.JFrame().setVisible(true)); } }\n");
  expect_no_verdict("Main.java", "opens a window");
  write("a.py", "import turtle\nturtle.forward(6)\nprint(6)\n");
  expect_no_verdict("a.py", "opens a window");
  if (shell("python3 -c 'import tkinter'").status != 0) return;
  one_case("call: six(), returns: 6");
  write("a.py", "import tkinter\ndef six(): return 7\ntkinter.Tk().mainloop()\n");
  EXPECT_EQ(verdict("suite.yaml a.py"), "wrong-output");
}

}  // namespace
}  // namespace grader::test
