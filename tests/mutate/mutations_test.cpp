#include "mutate/mutations.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Mutations, ChangeCodeAndNeverAComment) {
  const std::string source = "int f(int n) { return n >= 5; } // n >= 5";
  Strings mutants;
  for (const Mutation& each : mutations_of(source, {})) mutants.push_back(each.applied_to(source));
  EXPECT_THAT(mutants, testing::Contains("int f(int n) { return n > 5; } // n >= 5"));
  EXPECT_THAT(mutants, testing::Each(testing::AllOf(testing::EndsWith("// n >= 5"), testing::Ne(source))));
}

}  // namespace
}  // namespace grader::test
