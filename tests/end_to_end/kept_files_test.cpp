#include "support/workspace.hpp"

namespace grader::test {
namespace {

using KeptFiles = Workspace;

TEST_F(KeptFiles, OnlyTheInstructorSeesThemAndOnlyRealPicturesAsPictures) {
  write("suite.yaml", R"(keep-files: [plot.png, fake.png, big.png, long.txt, data.bin, absent.txt]
cases:
  - {name: one, stdout: "done\n"}
  - {name: two, stdout: "done\n"}
)");
  write("class/ada/main.py", R"(header = b'\x89PNG\r\n\x1a\n\0\0\0\rIHDR'
open('plot.png', 'wb').write(header + bytes([0, 0, 0, 1, 0, 0, 0, 1]))
open('big.png', 'wb').write(header + bytes([0, 1, 0, 0, 0, 1, 0, 0]))
open('fake.png', 'w').write('<svg onload=' + 'alert(1)>')
open('long.txt', 'w').write('row\n' * 500000)
open('data.bin', 'wb').write(bytes(9))
print('done')
)");
  must("grader batch suite.yaml class --out marks");
  EXPECT_EQ(Json::parse(read("marks/results.json"))["submissions"][0]["score"], 2);
  const std::string page = read("marks/index.html");
  const std::string picture = "data:image/png;base64,";
  EXPECT_THAT(page, HasSubstr(picture + "iVBORw0KGgo"));
  EXPECT_EQ(page.find(picture), page.rfind(picture));
  for (const char* text :
       {"&lt;svg onload=alert(1)&gt;", " in one, two", "the picture is too large, at 65536 by 65536",
        "Only the start of its", "neither text nor", "It was not written."})
    EXPECT_TRUE(contains(page, text)) << text;
  EXPECT_FALSE(contains(page, "svg onload=alert(1)>"));
  EXPECT_LT(page.size(), 300 * kilobyte);
  EXPECT_EQ(shell("grep -r plot.png marks/feedback").out, "");
}

}  // namespace
}  // namespace grader::test
