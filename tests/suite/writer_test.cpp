#include "suite/writer.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <nlohmann/json.hpp>

#include "suite/tables.hpp"
#include "support/values.hpp"
#include "toolchain/toolchain.hpp"

namespace grader::test {
namespace {

// Some values for every key. A key that is added without any fails the test below.
const std::map<std::string, Strings> values_of_keys{
    {"name", {"a", "'x: #y'", "'010'"}},
    {"reference", {"m.c", "[m.c, n.c]"}},
    {"starter", {"n.c"}},
    {"provided", {"m.c"}},
    {"libraries", {"m.c", "[m.c, n.c]"}},
    {"exclude", {"'src/test/**'", "[a, b]"}},
    {"submission", {"a b.c", "[a.c, b.c]"}},
    {"functions", {"['f(int, int)', g]"}},
    {"private", {"true", "false"}},
    {"ranges", {"{a: [-1, 0.5]}"}},
    {"group", {"g"}},
    {"call", {"f(1)", "'f(\"a: #b\", {1, 2})'"}},
    {"code", {"\"f();\\n  g();\\n\""}},
    {"returns", {"6", "'6'", "[1.5, [a, true]]", "{a: 1}", "{a, b}"}},
    {"raises", {"std::out_of_range"}},
    {"stdin", {"''", "'1 2'", "\"a\\r\\n\""}},
    {"languages",
     {"{c: {flags: []}}",
      "{c++: {compiler: clang++, warnings: -W}, sh: {extensions: .sh, run: [sh, '{main}'], line-comment: "
      "'#', terminal: true}}"}},
    {"requires", {"{java: 17}", "{c++: 12, python: 3.10, modules: [numpy, a.b]}"}},
    {"language", {"c", "[python, java]"}},
    {"total", {"100", "20.5"}},
    {"slips", {"{deduct: 0}", "{deduct: 2, at-most: 0}"}},
    {"manual", {"[{name: 'a: b', points: 2.5}, {name: c, points: 1}]"}},
    {"late", {"{attempt: best}", "{due: '2026-10-10 23:59', grace: 10m, per-day: 7%, cutoff: 1.5 days}"}},
    {"adapt", {"true", "false"}},
    {"help", {"none", "line", "fix"}},
    {"unset-memory", {"junk", "zero"}},
    {"encoding", {"windows-1251"}},
    {"cosmetic-credit", {"0", "0.1"}},
    {"rules",
     {"[no-goto, {forbid-call: [a, b]}]",
      "{comments: {at-least: 3, deduct: 0.5}, header: {patterns: {id: '\\d+'}, task-words: x}}"}},
    {"answers", {"[{prompt: '', choices: [y, '']}, {prompt: 'a+', range: [-1, 5]}]"}},
    {"points", {"1", "0", "2.25"}},
    {"hidden", {"true", "false"}},
    {"hint", {"''", "\"two\\nlines\""}},
    {"rand", {"msvc", "glibc", "[1, 2]", "{library: apple, values: [3]}"}},
    {"clock", {"0", "99"}},
    {"limits",
     {"{time: 2s}", "{time: 1500ms, wall: 1min}",
      "{memory: 1000001B, output: 1.5KB, file-size: 1GB, processes: 3}"}},
    {"args", {"[]", "[a b, '', '~']"}},
    {"files", {"{a: x}", "{a: '', d/b: {from: m.c}}"}},
    {"order", {"true", "false"}},
    {"ignore", {"[]", "[spacing, letter-case]", "blank-lines", "[prompts, line-order, output]"}},
    {"tolerance", {"0", "1e-9", "{relative: 0.1, exact-integers: true}"}},
    {"exit", {"0", "3", "nonzero"}},
    {"keep-files", {"[]", "[a b.png, d/c.txt]"}},
    {"contains", {"a"}},
    {"may-raise", {"true", "false"}},
    {"may-exit", {"true", "false"}},
    {"ends", {"waiting", "by-itself"}},
    {"meanings", {"{m: {says: 'a: b', any: [x y, z], none: k}}", "{k: {says: a, pattern: '\\d'}}"}},
    {"player", {"m.c"}},
    {"with", {"{a: [1, '2', {b: ~}]}"}},
    {"expect-files", {"{o: \"a\\n\\n\"}"}},
    {"input", {"[]", "['', ' a ', 010]"}},
    {"stdout", {"''", "\" a\\n\\n\"", "!!binary /w==", "{from: m.c}"}},
    {"transcript", {"''", "\"A? <<1>>\\n{{\\\\d+}} \\n\""}},
    {"more-input", {"[x, '']"}}};

Strings some_entries(const Strings& keys) {
  Strings entries;
  for (const std::string& key : keys) {
    // These cases all say what to expect, which a player's do not.
    if (!one_of(key, {"player", "with"}) && *rc::gen::arbitrary<bool>())
      entries.push_back(key + ": " + *rc::gen::elementOf(values_of_keys.at(key)));
  }
  return entries;
}

RC_GTEST_PROP(SuiteWriter, AnySuiteReadsBackAsItWas, ()) {
  Strings top = some_entries(names_of(setting_keys()));
  append(top, some_entries(names_of(inherited_keys())));
  top.emplace_back(*rc::gen::element<std::string>(
      "groups: [{name: g}]", "groups: [{name: g, points: 7, constants: {N: 2}, needs: h}, {name: h}]"));
  top.emplace_back("cases:\n  - {name: in-g, group: g, points: 1, stdout: ''}");
  if (contains(top.at(top.size() - 2), "needs")) top.emplace_back("  - {name: in-h, group: h, stdout: ''}");
  for (int number = 0; number < 3; ++number) {
    const bool is_dialogue = *rc::gen::arbitrary<bool>();
    const std::string form = is_dialogue ? "transcript" : "stdout";
    Strings keys = names_of(case_keys());
    std::erase_if(keys, [&](const std::string& key) {
      return one_of(key, {"name", "stdout", "transcript", "more-input", "input", "stdin", "call", "code",
                          "returns", "raises", "contains"});
    });
    keys.push_back(is_dialogue ? "more-input" : *rc::gen::element<std::string>("input", "stdin"));
    Strings entries = some_entries(keys);
    for (const std::string& key :
         *rc::gen::element(Strings{}, Strings{"call", "returns"}, Strings{"code", "raises"}))
      entries.push_back(key + ": " + *rc::gen::elementOf(values_of_keys.at(key)));
    entries.push_back(form + ": " + *rc::gen::elementOf(values_of_keys.at(form)));
    top.push_back("  - {name: c" + std::to_string(number) + ", " + join(entries, ", ") + "}");
  }
  const FileSet beside{{"m.c", "\xff\r\n"}, {"n.c", ""}};
  const Suite suite = suite_from(join(top, "\n"), beside);
  const std::string written = suite_yaml(suite, bundled_languages());
  const Suite reread = suite_from(written, beside);
  RC_LOG() << join(top, "\n") << "\n\n" << written;
  RC_ASSERT(without_whereabouts(reread) == without_whereabouts(suite));
  RC_ASSERT(std::tie(reread.reference, reread.starter) == std::tie(suite.reference, suite.starter));
}

// By the keys' own words: a key that the reader takes is refused for its value, and never as unknown.
TEST(SuiteWriter, TheSchemaHasJustTheKeysThatTheReaderTakes) {
  const auto top = nlohmann::json::parse(suite_schema())["properties"];
  const auto of_a_case = top["cases"]["items"]["anyOf"][0]["properties"];
  const auto takes = [](const std::string& text) {
    return !contains(complaint_of([&] { suite_from(text); }), "unknown key");
  };
  for (const auto& [key, values] : values_of_keys) {
    EXPECT_EQ(top.contains(key), takes(key + ": " + values.front())) << key;
    EXPECT_EQ(of_a_case.contains(key), takes("cases: [{" + key + ": " + values.front() + "}]")) << key;
  }
  for (const auto& keys : {top, of_a_case}) {
    for (const auto& entry : keys.items())
      EXPECT_TRUE(values_of_keys.contains(entry.key()) ||
                  one_of(entry.key(), {"format", "cases", "groups", "tests"}))
          << entry.key();
  }
}

}  // namespace
}  // namespace grader::test
