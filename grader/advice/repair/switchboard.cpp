#include "repair/switchboard.hpp"

#include <fmt/format.h>

#include <set>

#include "repair/proposals.hpp"
#include "source/source_file.hpp"

namespace grader {
namespace {

using Versions = std::map<Site, std::vector<std::pair<std::size_t, const std::string*>>>;

// A copied loop must count its steps too, or nothing would stop it.
std::string with_counted_loops(const std::string& code, const std::string& step) {
  if (!contains(code, "while") && !contains(code, "for")) return code;
  const std::string start = "void f(){";
  const std::string wrapped = start + code + "}";
  const SyntaxTree tree = syntax_tree_of(wrapped, {});
  Tweak counting;
  for (const Statement& each : tree.statements) {
    if (each.kind != Statement::Kind::loop || each.children.empty()) continue;
    const Span body = tree.statements[each.children.front()].span;
    append(counting.patches,
           std::vector<Patch>{{tree.begin_of(body) - start.size(), 0, "{" + step},
                              {std::min(tree.end_of(body) - start.size(), code.size()), 0, "}"}});
  }
  std::ranges::stable_sort(counting.patches, {}, &Patch::offset);
  return counting.applied_to(code);
}

class Wirer {
 public:
  Wirer(const Drafts& drafts, const Versions& versions, const std::string& prefix, int base,
        std::map<Place, std::size_t>& owners)
      : drafts_(drafts),
        tree_(drafts.tree),
        versions_(versions),
        prefix_(prefix),
        base_(base),
        owners_(owners) {}

  std::string wired() {
    for (const Statement& each : tree_.statements) {
      if (!each.parent) contents(each);
    }
    copy_to(tree_.text.size());
    return std::move(text_);
  }

 private:
  using Kind = Statement::Kind;
  using Form = Site::Form;

  void write(std::string_view text) {
    text_ += text;
    line_ += static_cast<int>(std::ranges::count(text, '\n'));
  }
  void copy_to(std::size_t offset) {
    if (offset > copied_) write(tree_.text.substr(copied_, offset - copied_));
    copied_ = std::max(copied_, offset);
  }

  [[nodiscard]] std::string step(Span span) const {
    return fmt::format("{}at({})", prefix_, base_ + tree_.line_of(span));
  }

  // Each version has lines of its own. True if there is any.

  bool write_versions(const Site& site, std::string_view opener, std::string_view middle,
                      std::string_view closer) {
    const auto found = versions_.find(site);
    if (found == versions_.end()) return false;
    for (const auto& [index, code] : found->second) {
      write("\n");
      const int first = line_;
      write(fmt::format("{}{}number=={}{}{}{}", opener, prefix_, index + 1, middle,
                        with_counted_loops(*code, step(site.span) + ";"), closer));
      for (int line = first; line <= line_; ++line) owners_[{drafts_.file, line}] = index;
    }
    write("\n");
    return true;
  }

  void expression(const Site& site) {
    if (!versions_.contains(site)) return;
    copy_to(tree_.begin_of(site.span));
    const bool is_a_test = site.form == Form::condition;
    write(site.form == Form::clause ? prefix_ + "drop(" : "(");
    write_versions(site, "", is_a_test ? "?!!(" : "?(", "):");
    write(is_a_test ? "!!(" : "(");
    copy_to(tree_.end_of(site.span));
    write("))");
  }

  [[nodiscard]] std::string records(Span span) const {
    std::set<std::string_view> names;
    for (std::size_t at = span.first; at < span.end; ++at) {
      const Variable* each = drafts_.variables.at(at);
      if (each != nullptr && each->is_plain() && is_numeric(each->sort) && drafts_.variables.is_written(at))
        names.insert(each->name);
    }
    std::string text;
    for (const std::string_view name : names)
      text += fmt::format("{0}set({1},\"{2}\",{2});", prefix_, base_ + tree_.line_of(span), name);
    return text;
  }

  // The same in every version, wherever the variable lies in memory.
  [[nodiscard]] std::string leftovers(const Statement& declaration) const {
    std::string text;
    for (const Variable* declared : drafts_.variables.declared_by(declaration)) {
      const Variable& each = *declared;
      const auto mentions =
          std::count_if(&tree_.tokens[declaration.span.first], &tree_.tokens[declaration.span.end - 1],
                        [&](const Token& token) { return token.text == each.name; });
      if (!each.starts_unset || !each.is_plain() || each.is_constant || mentions > 1) continue;
      text += fmt::format("{}={}unset({});", each.name, prefix_,
                          each.sort == Sort::truth    ? "true"
                          : each.sort == Sort::letter ? "' '"
                                                      : "0");
    }
    return text;
  }

  void contents(const Statement& statement) {
    std::map<std::size_t, Site> sites;
    for (const Site& site : statement.kind == Kind::simple || statement.kind == Kind::jump
                                ? std::vector<Site>{}
                                : drafts_.sites_of(statement))
      sites.emplace(site.span.first, site);
    for (const std::size_t index : statement.children) {
      const Statement& child = tree_.statements[index];
      for (; !sites.empty() && sites.begin()->first < child.span.first; sites.erase(sites.begin()))
        expression(sites.begin()->second);
      const bool must_be_a_block = statement.kind == Kind::other || statement.kind == Kind::choice;
      must_be_a_block ? contents(child) : wire(child, statement);
    }
    for (const auto& [first, site] : sites) expression(site);
    copy_to(tree_.end_of(statement.span));
  }

  void wire(const Statement& statement, const Statement& parent) {
    const Span span = statement.span;
    if (statement.kind == Kind::label || (statement.kind == Kind::other && statement.children.empty()))
      return;
    // A declaration would end at a closing brace, and a label must stay on its loop.
    const bool is_labelled = tree_.word(span.first - 1) == ":" && statement.kind == Kind::loop &&
                             !one_of(tree_.word(span.first - 3), {"case"});
    if (is_labelled) return contents(statement);
    const bool has_braces = statement.kind != Kind::declaration || parent.kind != Kind::block;
    copy_to(tree_.begin_of(span));
    write(has_braces ? "{" : "");
    if (parent.kind == Kind::loop)
      write(step(parent.condition.empty() ? parent.span : parent.condition) + ";" + records(parent.step));
    if (statement.kind != Kind::block) write(step(span) + ";");
    write_versions({Form::before, span}, "if(", "){", "}");
    const bool is_switched = write_versions({Form::statement, span}, "if(", "){", "}else");
    write(is_switched ? "{" : "");
    contents(statement);
    if (statement.kind == Kind::declaration) write(leftovers(statement));
    if (statement.kind == Kind::simple || statement.kind == Kind::declaration) write(records(span));
    write(is_switched ? "}" : "");
    write_versions({Form::after, span}, "if(", "){", "}");
    write(has_braces ? "}" : "");
  }

  const Drafts& drafts_;
  const SyntaxTree& tree_;
  const Versions& versions_;
  const std::string& prefix_;
  int base_;
  std::map<Place, std::size_t>& owners_;
  std::string text_;
  std::size_t copied_ = 0;
  int line_ = 1;
};

}  // namespace

Switchboard switchboard_of(const Submission& submission, const std::vector<Proposal>& proposals,
                           const std::string& prefix) {
  Switchboard board{submission};
  int base = 0;
  for (auto& [name, file] : board.source.files) {
    Versions versions;
    for (std::size_t i = 0; i < proposals.size(); ++i) {
      if (proposals[i].tweak.place.file != name) continue;
      for (const auto& [site, code] : proposals[i].versions) versions[site].emplace_back(i, &code);
    }
    if (can_be_tweaked(file)) {
      const Drafts drafts(name, submission.text_of(name), submission.language);
      file = with_text(std::move(file), Wirer(drafts, versions, prefix, base, board.owners).wired());
    }
    base += lines_in_a_file;
  }
  return board;
}

}  // namespace grader
