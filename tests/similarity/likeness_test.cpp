#include "similarity/likeness.hpp"

#include "source/listing.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

constexpr auto summing = R"(#include <stdio.h>
int main(void) {
  int count, total = 0;
  scanf("%d", &count);
  for (int i = 0; i < count; i++) {
    int value;
    scanf("%d", &value);
    if (value % 2 == 0) total += value * value;
    else total -= value;
  }
  printf("%d\n", total);
}
)";

constexpr auto echoing = R"(#include <stdio.h>
static char shifted(char c) { return c == 'z' ? 'a' : c + 1; }
int main() {
    char line[80];
    while (fgets(line, sizeof line, stdin)) {
        char *at = line;
        do { putchar(shifted(*at)); } while (*++at);
    }
    return 0;
}
)";

Resemblances likeness_among(const std::vector<FileSet>& programs, std::size_t class_size,
                            const Strings& given = {}) {
  std::vector<Profile> profiles;
  for (const FileSet& files : programs) {
    const Listing listing = listing_of(submission_from(files), {});
    profiles.push_back(profile_of(listing, GivenCode(given, listing.syntax), {}));
  }
  return likeness_of(PrintIndex(std::move(profiles)), class_size, {});
}

double score_beside_summing(const FileSet& files, const Strings& given = {}) {
  for (const SimilarPair& pair :
       likeness_among({{{"a.c", summing}}, files, {{"a.c", echoing}}}, 3, given).pairs) {
    if (pair.a == 0 && pair.b == 1) return pair.score;
  }
  return 0;
}

TEST(Likeness, NamesDeadCodeAndSideFilesHideNoCopy) {
  const std::string padding = "int spare(int n) { while (n > 1) n = n % 2 ? 3 * n + 1 : n / 2; return n; }\n";
  EXPECT_GT(score_beside_summing({{"a.c", replace_all(replace_all(summing, "total", "sum"), "value", "x")}}),
            0.8);
  EXPECT_GT(score_beside_summing({{"a.c", summing + padding}}), 0.9);
  EXPECT_GT(score_beside_summing({{"a.c", replace_all(summing, "  scanf(\"%d\", &",
                                                      "  { int idle = 7; idle *= 3; }\n  scanf(\"%d\", &")}}),
            0.8);
  EXPECT_GT(score_beside_summing({{"a.c", summing}, {"unused.c", padding}}), 0.9);
}

TEST(Likeness, GivenCodeMakesNoCopy) { EXPECT_EQ(score_beside_summing({{"a.c", summing}}, {summing}), 0); }

TEST(Likeness, OlderProgramsAreNotPairedWithEachOther) {
  const Resemblances found =
      likeness_among({{{"a.c", summing}}, {{"a.c", echoing}}, {{"a.c", echoing}}, {{"a.c", summing}}}, 1);
  EXPECT_EQ(found.pairs.at(0).b, 3);
  EXPECT_THAT(found.pairs, testing::Each(testing::Field(&SimilarPair::a, 0)));
}

TEST(Likeness, ARingIsOneCluster) {
  const Resemblances found =
      likeness_among({{{"a.c", summing}}, {{"a.c", echoing}}, {{"b.c", summing}}, {{"c.c", summing}}}, 4);
  EXPECT_THAT(found.clusters, ElementsAre(ElementsAre(0, 2, 3)));
  EXPECT_EQ(found.count_unusual(), 3);
}

}  // namespace
}  // namespace grader::test
