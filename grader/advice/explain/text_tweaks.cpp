#include "explain/text_tweaks.hpp"

#include <fmt/format.h>

#include "repair/proposals.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// The part that differs, and the output on either side of it, as a literal would have them.
struct Passage {
  std::string before;
  std::string got;
  std::string wanted;
  std::string after;
};

Passage passage_of(const Difference& difference, std::string_view output) {
  constexpr std::size_t reach = 80;
  std::string_view got = difference.got;
  std::string_view wanted = difference.wanted;
  const std::size_t same =
      character_start(got, static_cast<std::size_t>(std::ranges::mismatch(got, wanted).in1 - got.begin()));
  got.remove_prefix(same);
  wanted.remove_prefix(same);
  while (!got.empty() && !wanted.empty() && got.back() == wanted.back() && is_ascii(got.back())) {
    got.remove_suffix(1);
    wanted.remove_suffix(1);
  }
  const std::size_t start = std::min(difference.offset + same, output.size());
  return {as_written(output.substr(start - std::min(start, reach), std::min(start, reach))), as_written(got),
          as_written(wanted), as_written(output.substr(std::min(start + got.size(), output.size()), reach))};
}

// How much of a literal agrees with the output around a place in it. Nothing if they part where the literal
// is plain text.
std::optional<std::size_t> agreement(std::string_view left, std::string_view right, const Passage& passage) {
  const auto back = static_cast<std::size_t>(
      std::mismatch(left.rbegin(), left.rend(), passage.before.rbegin(), passage.before.rend()).first -
      left.rbegin());
  const auto on = static_cast<std::size_t>(std::ranges::mismatch(right, passage.after).in1 - right.begin());
  const std::string_view unmatched = left.substr(0, left.size() - back);
  const std::size_t percent = unmatched.rfind('%');
  const bool follows_a_value =
      unmatched.ends_with('}') ||
      (percent != std::string_view::npos && percent + 2 <= unmatched.size() &&
       unmatched.find_first_not_of("-.0123456789l", percent + 1) >= unmatched.size() - 1);
  const bool splits_an_escape = left.ends_with('\\') && !left.ends_with("\\\\");
  if (splits_an_escape || !(unmatched.empty() || follows_a_value || back == passage.before.size()) ||
      !(on == right.size() || right[on] == '%' || right[on] == '{' || on == passage.after.size()))
    return std::nullopt;
  return back + on + (follows_a_value ? 1 : 0);
}

class TextProposer {
 public:
  TextProposer(const Drafts& drafts, const Passage& passage, const std::vector<Place>& printers,
               std::vector<std::pair<std::size_t, Tweak>>& found)
      : drafts_(drafts), tree_(drafts.tree), passage_(passage), found_(found) {
    for (const Place& place : printers) {
      if (const Statement* each = place.file == drafts.file ? tree_.leaf_at(place.line) : nullptr)
        printers_.push_back(each);
    }
  }

  void propose(std::string_view got) {
    for (std::size_t at = 0; at < tree_.tokens.size(); ++at) {
      if (tree_.tokens[at].kind == Token::Kind::string && tree_.word(at).size() >= 2) within_literal(at);
    }
    if (printers_.empty()) return;
    const Statement& printer = *printers_.front();
    if (passage_.got.empty() && !passage_.wanted.empty()) append_to(printer);
    if (passage_.wanted.empty() && passage_.got == "\\n") end_no_line(printer);
    if (passage_.wanted.empty() && prints_only(printer, got))
      add(3 * in_a_printer, Tweak::Kind::surplus, printer.span, {drafts_.removing(printer)});
  }

 private:
  static constexpr std::size_t in_a_printer = 100;

  void add(std::size_t likelihood, Tweak::Kind kind, Span subject, std::vector<Patch> patches) {
    found_.emplace_back(likelihood, drafts_.tweak(kind, 1, subject, std::move(patches)));
  }

  void within_literal(std::size_t token) {
    const std::string_view literal = tree_.word(token);
    const std::size_t quote = literal.size() >= 6 && literal[1] == literal[0] ? 3 : 1;
    const std::string_view body = literal.substr(quote, literal.size() - 2 * quote);
    const bool is_printed =
        std::ranges::any_of(printers_, [&](const Statement* each) { return each->span.holds(token); });
    for (std::size_t at = body.find(passage_.got); at != std::string_view::npos;
         at = body.find(passage_.got, at + 1)) {
      constexpr std::size_t convincing = 6;
      const auto agreed = agreement(body.substr(0, at), body.substr(at + passage_.got.size()), passage_);
      if (!agreed || *agreed + passage_.got.size() < (is_printed ? 1 : convincing)) continue;
      const std::string changed =
          fmt::format("{}{}{}", body.substr(0, at), passage_.wanted, body.substr(at + passage_.got.size()));
      const bool is_a_character = literal[0] == '\'' && drafts_.has_braces();
      add(*agreed + (is_printed ? in_a_printer : 0), Tweak::Kind::text, {token, token + 1},
          {is_a_character
               ? drafts_.replacing({token, token + 1}, '"' + changed + '"')
               : Patch{tree_.tokens[token].offset + quote + at, passage_.got.size(), passage_.wanted}});
    }
  }

  [[nodiscard]] std::optional<std::size_t> find(const Statement& statement, std::string_view word) const {
    for (std::size_t at = statement.span.end; at-- > statement.span.first;) {
      if (tree_.word(at) == word) return at;
    }
    return std::nullopt;
  }

  void append_to(const Statement& printer) {
    const std::size_t last = printer.span.end - 2;
    const bool ends_a_line = passage_.wanted == "\\n";
    if (find(printer, "cout") && tree_.tokens[last].kind != Token::Kind::string)
      add(in_a_printer - 1, Tweak::Kind::text, {last, last + 1},
          {drafts_.after(last, " << \"" + passage_.wanted + '"')});
    if (const auto print = drafts_.has_braces() && ends_a_line ? find(printer, "print") : std::nullopt)
      add(2 * in_a_printer, Tweak::Kind::text, {*print, *print + 1}, {drafts_.after(*print, "ln")});
  }

  void end_no_line(const Statement& printer) {
    if (const auto end = find(printer, "endl")) {
      const std::size_t arrows = *end - (tree_.word(*end - 1) == "::" ? 3 : 1);
      const std::size_t from = tree_.tokens[arrows - 1].end();
      add(in_a_printer, Tweak::Kind::text, {*end, *end + 1}, {{from, tree_.tokens[*end].end() - from, ""}});
    }
    if (const auto print = find(printer, "println"))
      add(in_a_printer, Tweak::Kind::text, {*print, *print + 1},
          {drafts_.replacing({*print, *print + 1}, "print")});
    if (!drafts_.has_braces() && tree_.keyword(printer) == "print")
      add(in_a_printer, Tweak::Kind::text, printer.span,
          {drafts_.before(printer.span.end - 1, R"(, end="")")});
  }

  [[nodiscard]] bool prints_only(const Statement& printer, std::string_view got) const {
    bool has_text = false;
    for (std::size_t at = printer.span.first; at < printer.span.end; ++at) {
      const std::string_view word = tree_.word(at);
      if (tree_.tokens[at].kind != Token::Kind::string) continue;
      has_text = true;
      if (!contains(as_written(got) + "\\n", word.substr(1, word.size() - 2))) return false;
    }
    return drafts_.prints(printer) && (has_text || printer.span.size() <= 8) &&
           printer.kind == Statement::Kind::simple;
  }

  const Drafts& drafts_;
  const SyntaxTree& tree_;
  const Passage& passage_;
  std::vector<const Statement*> printers_;
  std::vector<std::pair<std::size_t, Tweak>>& found_;
};

}  // namespace

std::vector<Tweak> text_tweaks_for(const Difference& difference, std::string_view output,
                                   const std::vector<Place>& printers, const Submission& submission) {
  constexpr std::size_t longest = 400;
  constexpr std::size_t most = 3;
  if (difference.got.size() + difference.wanted.size() > longest) return {};
  const Passage passage = passage_of(difference, output);
  std::vector<std::pair<std::size_t, Tweak>> found;
  for (const auto& [name, file] : submission.files) {
    if (!can_be_tweaked(file)) continue;
    const Drafts drafts(name, file.text, submission.language);
    TextProposer(drafts, passage, printers, found).propose(difference.got);
  }
  std::ranges::stable_sort(found, std::greater(), &std::pair<std::size_t, Tweak>::first);
  std::vector<Tweak> tweaks;
  for (std::size_t i = 0; i < std::min(most, found.size()); ++i) tweaks.push_back(std::move(found[i].second));
  return tweaks;
}

std::optional<Tweak> in_every_copy(const Tweak& tweak, const Submission& submission) {
  if (tweak.kind != Tweak::Kind::text || tweak.patches.size() != 1) return std::nullopt;
  const Drafts drafts(tweak.place.file, submission.text_of(tweak.place.file), submission.language);
  const Tokens& tokens = drafts.tree.tokens;
  const Patch& patch = tweak.patches.front();
  const auto literal = std::ranges::find_if(tokens, [&](const Token& each) {
    return each.kind == Token::Kind::string && each.offset < patch.offset && patch.offset < each.end();
  });
  if (literal == tokens.end()) return std::nullopt;
  Tweak all = tweak;
  all.rarity = 2;
  for (const Statement& statement : drafts.tree.statements) {
    if (!drafts.prints(statement)) continue;
    for (std::size_t at = statement.span.first; at < statement.span.end; ++at) {
      if (tokens[at].text == literal->text && tokens[at].offset != literal->offset)
        all.patches.push_back({tokens[at].offset + patch.offset - literal->offset, patch.size, patch.text});
    }
  }
  std::ranges::sort(all.patches, {}, &Patch::offset);
  return all.patches.size() > 1 ? std::optional(all) : std::nullopt;
}

}  // namespace grader
