#include "sketch/variables.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// Each statement's first word, with its children in brackets.
std::string sketch(const SyntaxTree& tree, const Statement& statement) {
  Strings children;
  for (const std::size_t child : statement.children) children.push_back(sketch(tree, tree.statements[child]));
  const std::string word(statement.kind == Statement::Kind::block ? "" : tree.keyword(statement));
  return children.empty() ? word : word + "[" + join(children, " ") + "]";
}

std::string sketch(std::string_view text, const Syntax& syntax = {}) {
  const SyntaxTree tree = syntax_tree_of(text, syntax);
  return sketch(tree, tree.statements.front());
}

TEST(SyntaxTree, FollowsBraces) {
  EXPECT_EQ(
      sketch("int main() { int a; if (a) x(); else if (b) { y(); } else z(); do w(); while (a); return 0; }"),
      "[int if[x if[[y] z]] do[w] return]");
  EXPECT_EQ(
      sketch("void f() { switch (a) { case 1: b++; break; default: ; } try { c(); } catch (...) { d(); } }"),
      "[switch[[case b break default ;]] try[[c] [d]]]");
}

TEST(SyntaxTree, FollowsIndentation) {
  EXPECT_EQ(
      sketch(
          "a = f(1,\n2)\nwhile a:\n    if a: b()\n    elif c:\n        d()\n    else:\n        break\ne()\n",
          {"#", Syntax::Blocks::indented}),
      "[a while[[if[b elif[[d] [break]]]]] e]");
}

TEST(Variables, AreKnownByTheirSortAndScope) {
  const SyntaxTree tree = syntax_tree_of(
      "const int most = 3;\nint f(double x, int v[]) { bool over, done = true; { char x = 1; g(x); } return "
      "x * most; }",
      {});
  const Variables variables(tree);
  Strings unset;
  for (const Variable& each : variables.all()) {
    if (each.starts_unset) unset.emplace_back(each.name);
  }
  EXPECT_THAT(unset, ElementsAre("over"));
  const std::size_t end = tree.tokens.size() - 3;
  EXPECT_EQ(variables.called("x", end)->sort, Sort::real);
  EXPECT_EQ(variables.called("x", end - 6)->sort, Sort::letter);
  EXPECT_TRUE(variables.called("v", end)->has_items);
  EXPECT_TRUE(variables.called("most", end)->is_constant);
}

}  // namespace
}  // namespace grader::test
