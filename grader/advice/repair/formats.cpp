// Tweaks to the formats of printf, scanf and their kin.

#include "repair/proposals.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

const RE2& conversion() {
  static const RE2 pattern(R"((%[-0-9.]*l*[diufgcs]))", RE2::Latin1);
  return pattern;
}

std::vector<std::string_view> conversions_in(std::string_view literal) {
  std::vector<std::string_view> found;
  re2::StringPiece rest(literal.data(), literal.size());
  for (re2::StringPiece each; RE2::FindAndConsume(&rest, conversion(), &each);)
    found.emplace_back(each.data(), each.size());
  return found;
}

Strings others_for(std::string_view own, bool reads) {
  if (reads && own == "%s") return {"%[^\\n]"};
  if (reads) return own == "%c" ? Strings{" %c"} : Strings{"%d", "%f", "%lf", "%ld"};
  if (own.ends_with('s')) return {};
  return {"%d", "%ld", "%02d", "%f", "%.0f", "%.1f", "%.2f", "%.3f", "%c"};
}

}  // namespace

void propose_formats(Drafts& drafts, const Site& site) {
  const SyntaxTree& tree = drafts.tree;
  const auto add = [&](int rarity, std::size_t subject, std::vector<Patch> patches) {
    drafts.rewrite(site,
                   drafts.tweak(Tweak::Kind::format, rarity, {subject, subject + 1}, std::move(patches)));
  };
  for (std::size_t at = site.span.first + 2; at < site.span.end; ++at) {
    const Token& literal = tree.tokens.at(at);
    const bool reads = contains(tree.word(at - 2), "scanf");
    if (literal.kind != Token::Kind::string ||
        !(reads || one_of(tree.word(at - 2), {"printf", "printf_s", "format"})))
      continue;
    const auto conversions = conversions_in(literal.text);
    const auto patch = [&](std::string_view own, const std::string& other) {
      return Patch{literal.offset + static_cast<std::size_t>(own.data() - literal.text.data()), own.size(),
                   other};
    };
    for (const std::string& other :
         conversions.empty() ? Strings{} : others_for(conversions.front(), reads)) {
      std::vector<Patch> all;
      all.reserve(conversions.size());
      for (const std::string_view own : conversions) all.push_back(patch(own, other));
      add(2, at, all);
    }
    for (const std::string_view own : conversions) {
      for (const std::string& other : others_for(own, reads)) add(2, at, {patch(own, other)});
    }
    if (!reads) continue;
    add(1, at,
        {drafts.replacing({at, at + 1}, '"' + join({conversions.begin(), conversions.end()}, "") + '"')});
    std::vector<Patch> addresses;
    for (const Span item : tree.pieces({at, closing(tree.tokens, at - 1)}, {","})) {
      if (is_scalar(drafts.variables.sort_of(operand_from(tree, item.first, item.end))) &&
          site.span.holds(item.first))
        addresses.push_back(drafts.before(item.first, "&"));
    }
    add(1, at, addresses);
  }
}

}  // namespace grader
