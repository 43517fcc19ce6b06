#include <unistd.h>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Privacy : public Workspace {
 protected:
  void SetUp() override {
    write("suite.yaml", "reference: model.py\ncases: [{name: secret, hidden: true, input: [7]}]\n");
    for (const char* file :
         {"model.py", "class/exampleada_4021_99317_a.py", "class/samplebo_4022_99318_a.py"})
      write(file, "print(2 * int(input()))\n");
  }

  // Each that occurs, once.
  [[nodiscard]] Strings modes_in(const std::string& paths) const {
    return lines_of(shell("find " + paths + " -printf '%m\\n' | sort -u").out);
  }
};

TEST_F(Privacy, ResultsAreTheOwnersAloneWhateverTheUmask) {
  must(R"(mkdir -m 3777 anyones; cd anyones; umask 0
    for i in 1 2; do grader batch ../suite.yaml ../class --shard $i/2 --out parts/$i; done
    printf 'student,item,value\n4021,extra,1\n' >parts/1/adjustments.csv; chmod 600 parts/1/adjustments.csv
    grader merge parts/* --out marks; echo edited >marks/grades.csv; : >marks/adjustments.csv
    grader batch ../suite.yaml ../class --out marks; ls marks/grades.edited-1.csv marks/adjustments.before-1.csv)");
  EXPECT_THAT(modes_in("anyones/*"), ElementsAre("600", "700"));
}

TEST_F(Privacy, AnOpenFolderIsClosedAndWhatIsNotOursIsLeft) {
  must(
      "cp -r $PROJECT/tests/data/release-1.0/. old; chmod -R u+w,go=rX old; ln -s ../../roster.csv "
      "old/marks/feedback/link");
  EXPECT_EQ(shell("cd old; grader batch suite class --out class").status, 2);
  must("cd old; grader batch suite class --out marks --no-fixes");
  EXPECT_THAT(modes_in("old/marks ! -type l"), ElementsAre("600", "700"));
  EXPECT_THAT(modes_in("old/class old/roster.csv"), ElementsAre("644", "755"));
}

TEST_F(Privacy, InAFolderThatIsSharedResultsAreTheGroups) {
  must(
      "umask 077; mkdir -m 2775 writes; mkdir -m 2750 reads; mkdir -m 775 by-umask; for each in writes reads "
      "by-umask; do grader batch "
      "suite.yaml class --out $each/lab/marks; done");
  EXPECT_THAT(modes_in("writes/lab"), ElementsAre("2770", "660"));
  EXPECT_THAT(modes_in("reads/lab"), ElementsAre("2750", "640"));
  EXPECT_THAT(modes_in("by-umask/lab"), ElementsAre("600", "700"));
  must("chmod go= writes/lab/marks; grader batch suite.yaml class --out writes/lab/marks");
  EXPECT_THAT(modes_in("writes/lab/marks"), ElementsAre("600", "700"));
}

TEST_F(Privacy, TheCacheIsClosedButNotAFolderThatHasOtherUses) {
  must(
      "mkdir -m 755 own mixed {own,mixed}/builds; touch mixed/notes; for each in own mixed; do "
      "GRADER_CACHE=$each grader check suite.yaml model.py; done");
  EXPECT_THAT(modes_in("own mixed/builds -type d"), ElementsAre("700"));
  EXPECT_THAT(modes_in("mixed -maxdepth 0"), ElementsAre("755"));
}

TEST_F(Privacy, TwoMarkersShareResultsThatAStudentCannotReadAsRoot) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root can be other users";
  write("decide.py", R"py(
import json, subprocess, sys, urllib.request
with subprocess.Popen(["grader", "review", "course/marks"], stdout=subprocess.PIPE, text=True) as server:
    try:
        rows = {"rows": [{"student": sys.argv[1], "item": "score", "value": "0.5"}]}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.open(server.stdout.readline().strip() + "api/decide", json.dumps(rows).encode())
    finally:
        server.terminate()
sys.exit(server.returncode)
)py");
  must(
      R"(cp -r $(dirname $(which grader))/../{bin,lib,share} .; chmod -R a+rX .; install -d -m 775 -g 60000 course
    export PATH=$PWD/bin:$PATH GRADER_CACHE=off; umask 077
    marker() { setpriv --reuid $1 --regid $1 --groups 60000 "${@:2}"; }
    marker 60001 grader batch suite.yaml class --out course/marks
    marker 60002 python3 decide.py 4021
    marker 60002 grader batch suite.yaml class --out course/marks --no-fixes
    marker 60001 python3 decide.py 4022
    marker 60001 grader batch suite.yaml class --out course/marks)");
  EXPECT_THAT(read("course/marks/grades.csv"),
              testing::AllOf(HasSubstr(R"("exampleada",0.5,)"), HasSubstr(R"("samplebo",0.5,)")));
  EXPECT_THAT(shell("setpriv --reuid 60003 --regid 60001 --clear-groups cat course/marks/grades.csv").errors,
              HasSubstr("Permission denied"));
}

}  // namespace
}  // namespace grader::test
