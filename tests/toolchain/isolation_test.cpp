#include "languages/java/isolation.hpp"

#include "languages/java/class_file.hpp"
#include "support/workspace.hpp"

namespace grader::test {
namespace {

using Isolation = Workspace;

TEST_F(Isolation, OnlyAClassThatCanKeepNothingIsHosted) {
  const std::vector<std::pair<std::string, bool>> bodies{
      {"System.out.printf(\"%d\", new Scanner(System.in).nextLong() * 1234567890123L); System.exit(0);",
       true},
      {"new HashMap<String, Integer>().merge(\"a\" + a.length, 1, Integer::sum);", true},
      {"new HashSet<Object>().add(new Object() {});", false},
      {"System.setOut(null);", false},
      {"Locale.setDefault(Locale.US);", false},
      {"a[0].intern();", false},
      {"new Thread().start();", false},
      {"Arrays.stream(a).parallel().count();", false},
      {"Class.forName(\"java.lang.System\");", false},
      {"a.getClass().getMethods();", false},
      {"Runnable later = System::gc;", false}};
  for (std::size_t i = 0; i < bodies.size(); ++i)
    write(fmt::format("P{}.java", i),
          fmt::format("package p{0}; import java.util.*; class P{0} {{ void f(String[] a) throws "
                      "Exception {{ {1} }} }}",
                      i, bodies[i].first));
  must("javac -d . *.java");
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    FileSet built;
    for (const fs::path& file : list_folder(path(fmt::format("p{}", i))))
      built[fmt::format("p{}/{}", i, file.filename().native())] = read_file(file);
    EXPECT_EQ(isolated_classes(built, {}).has_value(), bodies[i].second) << bodies[i].first;
  }

  const std::string exiting = read("p0/P0.class");
  const std::string hosted =
      isolated_classes({{"p0/P0.class", exiting}}, {}).value_or(FileSet{})["p0/P0.class"];
  EXPECT_THAT(read_class_file(hosted).value_or(ClassFile{}).members,
              Contains(testing::AllOf(testing::Field(&ClassFile::Member::owner, host_class),
                                      testing::Field(&ClassFile::Member::name, "exit"))));
  EXPECT_FALSE(read_class_file(exiting.substr(0, 100)));
}

}  // namespace
}  // namespace grader::test
