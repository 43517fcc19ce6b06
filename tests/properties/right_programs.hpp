#pragma once

#include <random>

#include "source/tokens.hpp"
#include "support/workspace.hpp"

namespace grader::test {

struct RightProgram {
  std::string name;
  std::string suite;
  std::string file;
  // The rest of the program, which is left as it is.
  std::string other_file;

  friend std::ostream& operator<<(std::ostream& out, const RightProgram& program) {
    return out << program.name;
  }
};

inline const std::vector<RightProgram> right_programs{
    {"Hilo", "cases/hilo", "reference/hilo.cpp"},
    {"HiloInC", "cases/hilo", "tests/programs/hilo.c"},
    {"HiloInPython", "cases/hilo", "tests/programs/hilo.py"},
    {"HiloInJava", "cases/hilo", "tests/programs/Hilo.java"},
    {"RangeGuess", "cases/range-guess", "reference/range-guess.cpp"},
    {"Guess1000", "cases/guess-1000", "reference/guess-1000.cpp"},
    {"Numbers", "docs/examples/numbers", "docs/examples/numbers/class/ada-example/numbers.cpp"},
    {"Garage", "docs/examples/garage", "docs/examples/garage/class/ada-example/desk.cpp",
     "docs/examples/garage/class/ada-example/garage.cpp"},
    {"Release1", "tests/data/release-1.0/suite", "tests/data/release-1.0/class/ada-example/double.c"},
    {"Release2", "tests/data/release-2.0/suite", "tests/data/release-2.0/suite/model/main.cpp",
     "tests/data/release-2.0/suite/model/sum.cpp"},
    {"FunctionsInC", "tests/programs/functions/c", "tests/programs/functions/c/scores.c"},
    {"FunctionsInPython", "tests/programs/functions/python", "tests/programs/functions/python/scores.py"},
    {"FunctionsInJava", "tests/programs/functions/java", "tests/programs/functions/java/Scores.java"}};

// A class whose students are changed copies of one right program.
class ChangedCopies : public Workspace, public testing::WithParamInterface<RightProgram> {
 protected:
  void hand_in(const std::string& student, const std::string& file, const std::string& text) const {
    write(fmt::format("class/{}/{}", student, file), text);
    if (const std::string& other = GetParam().other_file; !other.empty())
      write(fmt::format("class/{}/{}", student, base_name(other)), read_file(project() / other));
  }

  // By student.
  [[nodiscard]] std::map<std::string, Json> marks() const {
    must(fmt::format("grader batch $PROJECT/{} class --out marks --no-fixes", GetParam().suite));
    std::map<std::string, Json> found;
    const Json results = Json::parse(read("marks/results.json"));
    for (const Json& each : results["submissions"]) found[each["student"]] = each;
    return found;
  }

  std::size_t below(std::size_t count) { return random_() % count; }

  const std::string own_name = base_name(GetParam().file);
  const std::string original = read_file(project() / GetParam().file);
  const Language language = submission_from({{own_name, original}}).language;

 private:
  std::mt19937 random_{1};
};

}  // namespace grader::test
