#include "sketch/outline.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

Strings signatures_in(const std::string& text, const Syntax& syntax = {}) {
  Strings found;
  for (const Definition& each : outline_of(text, syntax))
    found.push_back(each.kind == Definition::Kind::type ? each.name : each.signature());
  return found;
}

TEST(Outlines, FindFunctionsAndTypes) {
  EXPECT_THAT(
      signatures_in("int x = f(1); struct P { P() : a{1}, b(2) {} public: bool operator<(P o) const; };\n"
                    "template <class T> map<T, T> Q<T>::g(const map<int, T>& m, char b[][N], int d = h(1, "
                    "2)) { if (x) y(); }"),
      ElementsAre("P", "P::P()", "P::operator<(P)", "Q::g(const map<int, T>&, char[][N], int)"));
  EXPECT_THAT(
      signatures_in("class A { @Note(1) static int f(int[] a, String b) throws E {} static { g(); } }"),
      ElementsAre("A", "A::f(int[], String)"));
  EXPECT_THAT(signatures_in("class A:\n  def f(self, x: int = 1): pass\ndef g(): pass",
                            {"#", Syntax::Blocks::indented}),
              ElementsAre("A", "A::f(x)", "g()"));
}

TEST(Outline, IsNotLostInTemplatesOperatorsOrBranches) {
  for (const std::string before :
       {"template <class T = int> T f(T a) { return a; }", "void operator|=(S& a, S b) {}",
        "void f() {\n#ifdef A\nif (a) {\n#else\nif (b) {\n#endif\n} }"})
    EXPECT_EQ(signatures_in(before + "\nint g(int a) { return a; }").back(), "g(int)") << before;
}

}  // namespace
}  // namespace grader::test
