#include "source/assemble.hpp"
#include "source/mentions.hpp"

#include "source/source_file.hpp"
#include "source/tokens.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Assemble, AMainInACommentOrAStringIsNoEntryPoint) {
  const std::string real = "class Z { public static void  main (String[] a) {} }";
  for (const std::string decoy : {"// public static void main(String[] a) {}", "/* void main() */",
                                  "String s = \"a void main() b\";", "void mainMenu() {}"})
    EXPECT_EQ(submission_from({{"Main.java", "class Main {\n" + decoy + "\n}"}, {"Z.java", real}}).main(),
              "Z.java")
        << decoy;
  EXPECT_EQ(
      submission_from({{"a.py", "# if __name__ == '__main__':"}, {"z.py", "if __name__ == '__main__': pass"}})
          .main(),
      "z.py");
  EXPECT_EQ(submission_from({{"main.c", "#if 0\nint main() {}\n#endif"}, {"z.c", "int main() {}"}}).main(),
            "z.c");
}

TEST(Assemble, AClassThatAFileDefinesIsNotLookedForBesideIt) {
  const Language java = submission_from({{"atm.java", "class Main {}"}}).language;
  EXPECT_THAT(files_named_in("atm.java", "class Main { Bank bank; Main self; }", java),
              ElementsAre("Bank.java"));
}

TEST(Assemble, OfTwoProgramsTheOtherIsARival) {
  const Submission both = submission_from({{"old/lab.c", "int main() {}"}, {"new/lab.c", "int main() {}"}});
  EXPECT_THAT(both.units, ElementsAre("new/lab.c"));
  EXPECT_THAT(both.rivals, ElementsAre("old/lab.c"));
  EXPECT_EQ(assemble(suite_from(""), {{"notes.pdf", "%PDF"}}), std::nullopt);
}

TEST(Assemble, AUnitUsesWhatItIncludesHoweverIndirectly) {
  const Submission work = submission_from({{"main.c", "#include \"A.H\"\nint main() {}"},
                                           {"a.h", "#include \"b.h\""},
                                           {"b.h", ""},
                                           {"draft.h", ""}});
  EXPECT_THAT(with_included_files(work, work.units), ElementsAre("a.h", "b.h", "main.c"));
}

TEST(SourceFiles, AreReadAsTheirAuthorsTypedThem) {
  for (const std::string text :
       {"puts(\"Prénom? 3 € – l’été\");\n", "// Größe\n", "// ação\n", "// ¡¡¡Felicidades!!! número\n"})
    EXPECT_EQ(read_source(saved_as("Windows-1252", replace_all(text, "\n", "\r\n"))).text, text);
  EXPECT_EQ(read_source(saved_as("Big5", "// 成功\nx")).text, "// 成功\nx");
  EXPECT_EQ(read_source(saved_as("Windows-1251", "// Имя"), "Windows-1251").text, "// Имя");
  EXPECT_EQ(read_source("// é\n// \xe9").text, "// é\n// é");
}

TEST(Tokens, KnowCommentsStringsAndDisabledCode) {
  Strings texts;
  for (const Token& token :
       statements_of(tokenize("#include <a>\nx /* y */ \"//\" R\"(\")\"\n#if 0\nz\n#endif\n1'000<<2")))
    texts.emplace_back(token.text);
  EXPECT_THAT(texts, ElementsAre("x", "\"//\"", "R\"(\")\"", "1'000", "<<", "2"));
}

}  // namespace
}  // namespace grader::test
