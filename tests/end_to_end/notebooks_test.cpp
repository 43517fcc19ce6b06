#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Notebooks : public Workspace {
 protected:
  void SetUp() override { suite(""); }
  void suite(const std::string& keys) const {
    write("suite.yaml", keys + "\ncases: [{name: one, transcript: \"Number? <<4>>\\nTwice: 8\\n\"}]");
  }
  // The first cell is of text, so the code starts in cell 2.
  void notebook(const std::string& name, const Strings& code, const std::string& output = "Twice: 9") const {
    Json cells = Json::array();
    cells.push_back({{"cell_type", "markdown"}, {"source", "# Lab (1"}});
    for (const std::string& each : code) {
      cells.push_back({{"cell_type", "code"}, {"source", Strings{each}}});
      cells.back()["outputs"].push_back({{"output_type", "stream"}, {"text", output}});
    }
    write(name, Json{{"cells", cells}, {"nbformat", 4}}.dump(1));
  }

  const std::string ask = "n = int(input('Number? '))";
  const std::string answer = "m = 2 * n\nprint('Twice:', m)";
};

TEST_F(Notebooks, IPythonsLinesDoWhatAPersonExpects) {
  notebook("a.ipynb",
           {"%matplotlib inline\n!pip install \\\n  numpy\nlen?\nfiles = !ls\nif files:\n    !echo it's",
            "%%bash\necho (", "%%writefile two.py\nTWO = 2", "%%capture\nprint('noise')",
            "from IPython.display import clear_output\nfrom two import TWO\nclear_output()", "%%time\n" + ask,
            "%time m = (TWO * n\n% 100)\ntext = '''\n%Twice:'''\nprint(text[2:], end=' ')\ndisplay(m)"});
  EXPECT_EQ(check_both_ways("suite.yaml a.ipynb")["cases"][0]["verdict"], "pass");
}

TEST_F(Notebooks, PlacesAreGivenByCellAndLine) {
  notebook("a.ipynb", {"%time pass\n" + ask, "", edited(answer, ", m)", ", m // 0)")});
  const Json source = check("suite.yaml a.ipynb")["mistakes"][0]["source"];
  EXPECT_EQ(source["file"], "a.ipynb");
  EXPECT_EQ(source["cell"], 4);
  EXPECT_EQ(source["line"], 2);
  const std::string report = shell("grader check suite.yaml a.ipynb").out;
  EXPECT_TRUE(contains(report, "a.ipynb, cell 4, line 2:")) << report;
  EXPECT_FALSE(contains(report, "line 4")) << report;

  notebook("a.ipynb", {ask, "if n:\nprint(n)"});
  const std::string unbuilt = shell("grader check suite.yaml a.ipynb").out;
  EXPECT_TRUE(contains(unbuilt, "a.ipynb, cell 3, line 2")) << unbuilt;
  EXPECT_FALSE(contains(unbuilt, "line 3")) << unbuilt;
}

TEST_F(Notebooks, OneStandsForTheScriptOfItsName) {
  notebook("model/bank.ipynb", {"def twice(n):\n    return n + n"});
  notebook("work/bank.ipynb", {"%load_ext autoreload", "def twice(n):\n    return n * n"});
  notebook("work/scratch.ipynb", {"not Python at all ("});
  write("test_bank.py",
        "import unittest\nfrom bank import twice\nclass T(unittest.TestCase):\n"
        "    def test_2(self): self.assertEqual(twice(2), 4)\n"
        "    def test_3(self): self.assertEqual(twice(3), 6)\n");
  const std::string head = "submission: bank.py\nreference: model/bank.ipynb\nrules: [file-name]\n";
  for (const std::string cases : {"tests: {unittest: [test_bank.py]}",
                                  "cases: [{name: a, call: twice(2)}, {name: b, call: twice(3)}]"}) {
    write("suite.yaml", head + cases);
    const Json result = check("suite.yaml work");
    EXPECT_EQ(result["cases"][0]["verdict"], "pass") << cases;
    EXPECT_EQ(result["cases"][1]["verdict"], "wrong-output") << cases;
    EXPECT_EQ(result["rules"][0]["passed"], true) << cases;
  }
}

TEST_F(Notebooks, ADamagedOneIsNamedAndALargeOneIsGraded) {
  suite("submission: lab.py");
  notebook("class/ada/lab.ipynb", {ask, answer}, std::string(5 * megabyte, 'x'));
  write("class/bob/lab.ipynb", "{\n \"cells\": [\n  {\"cell_type\": \"co");
  EXPECT_EQ(verdict("suite.yaml class/ada/lab.ipynb"), "pass");
  const Finished damaged = shell("grader check suite.yaml class/bob/lab.ipynb");
  EXPECT_EQ(damaged.status, 2);
  EXPECT_TRUE(
      contains(damaged.errors, "class/bob/lab.ipynb:3: this notebook cannot be read: it is cut short"))
      << damaged.errors;

  must("grader batch suite.yaml class --out marks");
  const Json all = Json::parse(read("marks/results.json"))["submissions"];
  EXPECT_EQ(all[0]["score"], 1);
  EXPECT_EQ(all[1]["status"], "needs-review");
}

}  // namespace
}  // namespace grader::test
