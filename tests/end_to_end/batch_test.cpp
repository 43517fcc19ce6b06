#include <fmt/format.h>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

constexpr auto right =
    "#include <stdio.h>\nint main(void) { int n; printf(\"N? \"); scanf(\"%d\", &n); printf(\"%d\\n\", 2 * "
    "n); }\n";
constexpr auto wrong =
    "#include <stdio.h>\nint main(void) { int n; printf(\"N? \"); scanf(\"%d\", &n); printf(\"%d\\n\", n * "
    "n); }\n";

class Batch : public Workspace {
 protected:
  void SetUp() override {
    write("suite.yaml",
          "name: Lab 2\nsubmission: lab.c\ncases:\n  - {name: two, transcript: \"N? <<2>>\\n4\\n\"}\n"
          "  - {name: HIDDEN-NAME, hidden: true, transcript: \"N? <<777>>\\n1554\\n\"}\n");
  }

  void zip(const std::string& archive, const FileSet& files) const {
    Json entries = files;
    write("entries.json", entries.dump());
    must("python3 -c \"import json, zipfile; z = zipfile.ZipFile('" + archive +
         "', 'w', 8); [z.writestr(*e) for e in json.load(open('entries.json')).items()]\"");
  }

  [[nodiscard]] Json grade(const std::string& arguments) const {
    must("grader batch suite.yaml --out marks " + arguments);
    return Json::parse(read("marks/results.json"));
  }

  static std::string scores(const Json& results) {
    Strings parts;
    for (const Json& each : results["submissions"])
      parts.push_back(each["student"].get<std::string>() + "=" +
                      (each["status"] == "needs-review" ? "review" : each["score"].dump()) +
                      (each["late"] == true ? " late" : ""));
    return join(parts, ", ");
  }

  void plain_class(int size) const {
    for (int i = 0; i < size; ++i)
      write(fmt::format("class/s{}/lab.c", i), fmt::format("{}// {}\n", i % 3 == 0 ? wrong : right, i));
  }
};

TEST_F(Batch, BlackboardTakesTheLatestAttemptAndFillsItsSheet) {
  const std::string ada = "Lab_2_a_lee_attempt_2025-03-0";
  zip("class.zip",
      {{ada + "4-21-05-09.txt", "Name: Ada (Example) (a_lee)\nAssignment: Lab_2\n"},
       {ada + "4-21-05-09_lab.c", wrong},
       {ada + "5-01-00-00.txt",
        "Name: Ada (Example) (a_lee)\nAssignment: Lab_2\n\nFiles:\n\tOriginal filename: lab.c\n\tFilename: " +
            ada + "5-01-00-00_la.txt\n"},
       {ada + "5-01-00-00_la.txt", right},
       {"Lab_2_bo_forsøg_2025-03-04-10-00-00_lab.c.txt", wrong},
       {"Lab_2_cy_attempt_2025-03-04-10-00-00_lab.pdf", "%PDF"},
       {"__MACOSX/._lab.c", "junk"}});
  const std::string sheet =
      "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Lab_2 [Total Pts: 20 Score] "
      "|48\"\r\n\"Example\"\t\"Ada\"\t\"a_lee\"\t\"@\"\r\n\"Sample\"\t\"Di\"\t\"di\"\t\"\"\r\n";
  write("gc.xls", "\xFF\xFE" + saved_as("UTF-16LE", sheet));
  const Json results = grade("class.zip --due 2025-03-04 --roster gc.xls");
  EXPECT_EQ(scores(results), "a_lee=2 late, bo=1, cy=0");
  EXPECT_EQ(results["submissions"][0]["attempt"], "2025-03-05 01:00:00");
  EXPECT_EQ(results["entries"].size(), 7);
  EXPECT_EQ(results["problems"].size(), 1);
  EXPECT_EQ(read("marks/upload.xls"),
            "\xFF\xFE" + saved_as("UTF-16LE", edited(sheet.substr(0, sheet.find("\"Sample")), "@", "20.00")));
  EXPECT_EQ(results["roster"]["without_submission"], Json({"di (Sample)"}));
  EXPECT_EQ(results["roster"]["not_on_roster"], Json({"bo", "cy"}));
}

TEST_F(Batch, CanvasIsKeyedByIdAndItsSheetSurvivesExcel) {
  zip("class.zip", {{"exampleada_LATE_4021_99317_lab-1.c", right},
                    {"exampleada_4022_99318_lab.c", wrong},
                    {"samplebo_4023_text.html", "<p>hi"}});
  const std::string sheet =
      "Student;ID;Section;Lab 1 (1);Lab 2 (2)\r\n    Points Possible;;;5,00;10,00\r\nEx\xE9mple, "
      "Ada;4021;A;1;@1\r\nExample, Ada;4022;A;2;@2\r\n";
  write("sheet.csv", sheet);
  EXPECT_EQ(scores(grade("class.zip --roster sheet.csv")), "4021=2 late, 4022=1, 4023=review");
  EXPECT_EQ(read("marks/upload.csv"),
            "Student;ID;Section;Lab 2 (2)\r\n    Points Possible;;;10,00\r\nEx\xE9mple, "
            "Ada;4021;A;10,00\r\nExample, Ada;4022;A;5,00\r\n");
}

TEST_F(Batch, MoodleWithAProjectInsideAZip) {
  zip("own.zip", {{"Lab\\Lab\\Source.c", right}, {"Lab\\Lab.sln", "x"}, {"Lab\\.vs\\old.c", wrong}});
  must("mkdir -p 'class/Ada Example_5512_assignsubmission_file'; mv own.zip class/Ada*");
  write("class/Bo Sample_5513_assignsubmission_file_lab.c", wrong);
  const std::string sheet =
      "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\n\"Participant 5512\",\"Ada "
      "Example\",@,100.00,\"a\nb\"\n";
  write("sheet.csv", sheet);
  EXPECT_EQ(scores(grade("class --roster sheet.csv")), "5512=2, 5513=1");
  EXPECT_THAT(read("marks/upload.csv"), HasSubstr("\"Ada Example\",100.00,100.00,\"a\nb<p>"));
}

TEST_F(Batch, AMoodleTeamIsMatchedByItsNameAndALockedMarkIsKept) {
  zip("class.zip",
      {{"Team A_77_assignsubmission_file/lab.c", right}, {"Team B_78_assignsubmission_file/lab.c", wrong}});
  const std::string sheet =
      "Identifier,Group,Grade,Maximum Grade,Grade can be changed\nParticipant 77,Team B,@1,10,Yes\n"
      "Participant 78,Team A,3.00,10,Yes\nParticipant 79,Team A,2.00,10,No\n";
  write("sheet.csv", sheet);
  const Json roster = grade("class.zip --roster sheet.csv")["roster"];
  EXPECT_EQ(read("marks/upload.csv"),
            "Identifier,Group,Grade,Maximum Grade,Grade can be changed\nParticipant 77,Team B,5.00,10,Yes\n"
            "Participant 78,Team A,10.00,10,Yes\n");
  EXPECT_EQ(roster["replaced"], Json({"78"}));
  EXPECT_EQ(roster["locked"], Json({"79"}));
  write("sheet.csv", "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in77,Team A,x,,10\n");
  EXPECT_EQ(shell("grader batch suite.yaml class.zip --out marks --roster sheet.csv").status, 0);
  write("sheet.csv", "Identifier,Grade,Scale\nParticipant 77,,Pass\n");
  EXPECT_THAT(shell("grader batch suite.yaml class.zip --out marks --roster sheet.csv").errors,
              HasSubstr("on a scale"));
}

TEST_F(Batch, ASheetFromBeforeTheMarksChangedIsFlagged) {
  plain_class(1);
  write("sheet.csv", "Username,Lab 2 [Total Pts: 2] |1\ns0,\n");
  const std::string command = "grader batch suite.yaml class --out marks";
  must(command + " --roster sheet.csv");
  EXPECT_THAT(shell(command).out, Not(HasSubstr("earlier run")));
  write("class/s0/lab.c", right);
  for (int run = 0; run < 2; ++run)
    EXPECT_THAT(shell(command).out, HasSubstr("upload.csv holds the marks of an earlier run"));
}

TEST_F(Batch, AnEarlierMarkIsNotCarriedIntoAnotherColumn) {
  plain_class(2);
  write("sheet.csv", "Username,First [Total Pts: 2] |1,Second [Total Pts: 2] |2\ns0,,\ns1,,\n");
  const std::string command = "grader batch suite.yaml class --out marks --roster sheet.csv --column ";
  must(command + "First; rm -r class/s1");
  EXPECT_THAT(shell(command + "Second").errors, HasSubstr("choose another --out"));
}

TEST_F(Batch, NamesThatOnlyLookLikeCanvasOrLikeExtensionsLoseNobody) {
  for (const std::string name :
       {"a/lab_2_901_x.c", "a/lab_2_902_x.c", "a/lab_2_903_x.c", "b/ada_25_1_x.c", "b/bo_25_1_x.c",
        "c/lab_2_901_x.c", "c/lab_2_902_y.c", "d/a.example", "d/a.sample"})
    write(name, right);
  EXPECT_EQ(scores(grade("a")), "lab_2_901_x=2, lab_2_902_x=2, lab_2_903_x=2");
  EXPECT_EQ(scores(grade("b --drop-missing")), "ada_25_1_x=2, bo_25_1_x=2");
  EXPECT_EQ(scores(grade("c --from folder --drop-missing")), "lab_2_901_x=2, lab_2_902_y=2");
  EXPECT_EQ(scores(grade("d --drop-missing")), "a.example=2, a.sample=2");
  EXPECT_EQ(shell("grader batch suite.yaml d --out marks --from moodle").status, 2);
}

TEST_F(Batch, OfSeveralProgramsTheOneInUseIsGraded) {
  write("class/ada/Lab.vcxproj", R"(<ClCompile Include="Source.c" />)");
  write("class/ada/Source.c", right);
  write("class/ada/lab1.c", wrong);
  write("class/bo/backup/lab.c", wrong);
  write("class/bo/final/lab.c", right);
  write("class/cy/lab.c", std::string("#include <iostream>\n") + right);
  EXPECT_EQ(scores(grade("class")), "ada=2, bo=2, cy=2");
}

TEST_F(Batch, BadEntriesAreRefusedSinglyAndTheRestAreGraded) {
  zip("class.zip", {{"ada/lab.c", right},
                    {"../escape.c", right},
                    {"bo/lab.c", std::string(3 << 20, ' ')},
                    {"cy/lab.zip", "not a zip"},
                    {"=cmd()/lab.c", wrong}});
  must(
      "ln -s /etc/passwd lab.c; mkdir di; mv lab.c di; zip -qy class.zip di/lab.c; mkdir $'\\xb3\\x5c'; "
      "unzip -qp class.zip ada/lab.c >$'\\xb3\\x5c'/lab.c; LC_ALL=C zip -q class.zip $'\\xb3'*/lab.c");
  const Json results = grade("class.zip --charset BIG5");
  EXPECT_EQ(scores(results), "=cmd()=1, ada=2, bo=review, cy=review, di=review, 許=2");
  EXPECT_EQ(results["problems"].size(), 4) << results["problems"];
  EXPECT_THAT(read("marks/grades.csv"), HasSubstr("\"'=cmd()\""));
  EXPECT_FALSE(fs::exists(path("escape.c")));
}

TEST_F(Batch, AStudentsOwnDamagedArchiveIsNoZero) {
  write("lab.c", right);
  write("class/ed/lab.c", wrong);
  write("class/flo/lab.c", right);
  must(R"(zip -q -P secret class/ada.zip lab.c; zip -q0 whole.zip lab.c
    LC_ALL=C sed s/scanf/SCANF/ whole.zip >class/bo.zip; head -c 60 whole.zip | tee class/{ed,flo}/rest.zip >class/cy.zip
    echo notes >a.txt; tar -c a.txt lab.c | head -c 1024 >class/di.tar
    head -c 300 /dev/zero >class/gus.c)");
  EXPECT_EQ(scores(grade("class")),
            "ada=review, bo=review, cy=review, di=review, ed=review, flo=2, gus=review");
  EXPECT_THAT(read("marks/grades.csv"), HasSubstr(R"("ada","",,2,0,needs-review,)"));
  EXPECT_THAT(read("marks/grades.csv"), HasSubstr("lab.c could not be read: it is protected by a password."));
}

TEST_F(Batch, ADamagedFileOfAnEarlierAttemptIsNoZero) {
  write("class/7-1 - Ada Example - Mar 4, 2025 905 PM/lab.c", right);
  write("class/7-1 - Ada Example - Mar 5, 2025 905 PM/report.pdf", "%PDF");
  must("cd class; zip -qr0 ../class.zip .; LC_ALL=C sed -i s/scanf/SCANF/ ../class.zip");
  EXPECT_EQ(grade("class.zip")["submissions"][0]["status"], "needs-review");
}

TEST_F(Batch, FeedbackSaysNothingOfHiddenCasesOrOthers) {
  plain_class(2);
  must("grader batch suite.yaml class --out marks");
  const std::string page = read("marks/feedback/s0.html");
  for (const char* secret : {"HIDDEN-NAME", "777", "1554", "s1"})
    EXPECT_THAT(page.substr(page.find("<body>")), Not(HasSubstr(secret)));
  EXPECT_THAT(read("marks/index.html"), HasSubstr("1554"));
}

TEST_F(Batch, CarriesOnAfterAKillAndRedoesOnlyWhatChanged) {
  plain_class(24);
  must(R"(grader batch suite.yaml class --out whole
    grader batch suite.yaml class --out marks -j 1 --plain &
    for _ in $(seq 3000); do ls marks/state/students/* && break; sleep 0.01; done; kill -9 $!; wait || true
    grader batch suite.yaml class --out marks; diff -r -x state whole marks)");
  write("class/s0/lab.c", right);
  const Finished ran = shell("grader batch suite.yaml class --out marks");
  EXPECT_THAT(ran.out, HasSubstr("1 mark changed since the last run:\n  s0: 1 -> 2\n"));
  EXPECT_THAT(ran.errors, HasSubstr("23 of 24 unchanged"));
  write("suite.yaml", edited(read("suite.yaml"), "<<2>>\\n4", "<<0>>\\n0"));
  EXPECT_THAT(shell("grader batch suite.yaml class --out marks --no-fixes").errors,
              HasSubstr("24 runs made"));
}

TEST_F(Batch, RefusesAForeignFolderABusyOneAndAFailingReference) {
  plain_class(1);
  write("mine/grades.csv", "keep");
  EXPECT_EQ(shell("grader batch suite.yaml class --out mine").status, 2);
  EXPECT_EQ(read("mine/grades.csv"), "keep");
  must("grader batch suite.yaml class --out marks");
  EXPECT_THAT(shell("flock marks/state/grader-results-2 grader batch suite.yaml class --out marks").errors,
              HasSubstr("another grader is at work"));
  write("suite.yaml", "reference: class/s0/lab.c\n" + read("suite.yaml"));
  EXPECT_THAT(shell("grader batch suite.yaml class --out marks").errors,
              HasSubstr("the reference fails case"));
}

TEST_F(Batch, ADeadlineIsInTheMachinesTimeZone) {
  plain_class(2);
  must("touch -d '2025-07-01 22:30 UTC' class/s0/lab.c; touch -d '2025-07-01 21:30 UTC' class/s1/lab.c");
  for (const auto& [zone, marks] :
       {std::pair{"UTC", "s0=1, s1=2"}, std::pair{"CET-1CEST,M3.5.0,M10.5.0/3", "s0=1 late, s1=2"}}) {
    must(fmt::format("TZ={} grader batch suite.yaml class --out marks --file-times --due 2025-07-01", zone));
    EXPECT_EQ(scores(Json::parse(read("marks/results.json"))), marks);
  }
}

TEST_F(Batch, TheLastHourBeforeADeadlineIsOnTimeInWinter) {
  plain_class(2);
  for (const char* zone : {"UTC", "CET-1CEST,M3.5.0,M10.5.0/3"}) {
    must(
        fmt::format("export TZ={}; touch -d '2025-01-02 00:10' class/s0/lab.c; touch -d '2025-01-01 23:50' "
                    "class/s1/lab.c; "
                    "grader batch suite.yaml class --out marks --file-times --due 2025-01-01",
                    zone));
    EXPECT_EQ(scores(Json::parse(read("marks/results.json"))), "s0=1 late, s1=2") << zone;
  }
}

TEST_F(Batch, ALowLimitOnFileSizeIsNotCalledAFullDisk) {
  write("class/ada.c", right + std::string(200'000, ' '));
  EXPECT_THAT(shell("ulimit -f 100; grader batch suite.yaml class --out marks").errors,
              HasSubstr("`ulimit -f`"));
}

TEST_F(Batch, ShardsMergeIntoTheSameResults) {
  plain_class(7);
  write("class/notes.csv", "");
  must(
      "grader batch suite.yaml class --out whole; for i in 1 2 3; do grader batch suite.yaml class --out "
      "part$i --shard $i/3; done");
  EXPECT_EQ(shell("grader merge part3 part1 part2 --out marks >&2 && diff -r -x state whole marks").status,
            0);
  EXPECT_THAT(shell("grader merge part1 part3 --out other").errors, HasSubstr("shard 2/3 is missing"));
  must("echo 'points: 2' >>suite.yaml; grader batch suite.yaml class --out part2 --shard 2/3");
  EXPECT_THAT(shell("grader merge part? --out other").errors,
              HasSubstr("part2 was graded with another suite"));
}

TEST_F(Batch, ARareWrongOutputAndAnOlderSourceAreShownBesideTheirPairs) {
  for (int i = 0; i < 12; ++i) write(fmt::format("class/s{}/lab.c", i), i < 2 ? wrong : right);
  write("class/s2/lab.c", reference("guess-1000"));
  must("mv class/s2/lab.c class/s2/lab.cpp; mkdir online; cp class/s2/lab.cpp online/found.cpp");
  const Json pairs = grade("class --no-fixes --against online")["similarity"]["pairs"];
  const auto of = [&](const std::string& student) {
    return *std::find_if(pairs.begin(), pairs.end(), [&](const Json& pair) { return pair["a"] == student; });
  };
  EXPECT_EQ(of("s0")["b"], "s1");
  EXPECT_THAT(of("s0")["evidence"].dump(), HasSubstr("same wrong output"));
  EXPECT_THAT(of("s2")["b"].dump(), HasSubstr("found"));
}

TEST_F(Batch, AgainstTakesOnePathEachTime) {
  plain_class(2);
  write("one.c", right);
  write("two.c", right);
  must("grader batch --against one.c --against two.c suite.yaml class --out marks --no-fixes");
  EXPECT_THAT(shell("grader similarity --against one.c --against two.c class").out,
              testing::AllOf(HasSubstr("s1  one.c"), HasSubstr("s1  two.c")));
}

TEST_F(Batch, PaddingHidesNoCopyInSilence) {
  must("cp -r $PROJECT/docs/examples/class .; chmod -R u+w class");
  const std::string copy = read("class/lou-standin/hilo.cpp");
  const auto likeness_after = [&](const std::string& padding) {
    write("class/lou-standin/hilo.cpp", padding + copy);
    return shell("grader similarity class --format json").json();
  };
  const Json spaced = likeness_after(std::string(1'500'000, ' '));
  EXPECT_EQ(spaced["pairs"][0]["b"], "lou-standin");
  EXPECT_EQ(spaced["partly_compared"], Json::array());
  std::string words = "// ";
  while (words.size() < 1'000'000) words += "w ";
  for (const std::string& padding :
       {std::string(3'000'000, ' '), words + "\nint first() { return 1; }\n#define FIRST first\n"})
    EXPECT_EQ(likeness_after(padding)["partly_compared"], Json::array({"lou-standin"}));
  EXPECT_THAT(shell("grader similarity class").out,
              HasSubstr("not compared in full for copying: lou-standin."));
}

TEST_F(Batch, ADisguisedCopyRanksFirst) {
  const Json pairs = shell("grader similarity $PROJECT/docs/examples/class --format json").json()["pairs"];
  EXPECT_EQ(pairs[0]["a"], "bo-sample");
  EXPECT_EQ(pairs[0]["b"], "lou-standin");
  EXPECT_GT(pairs[0]["score"].get<double>(), 1.5 * pairs[1]["score"].get<double>());
}

}  // namespace
}  // namespace grader::test
