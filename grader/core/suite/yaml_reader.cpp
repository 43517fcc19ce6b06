// Bytes to a Node tree. With yaml_mending.cpp, the only file that knows yaml-cpp.

#include <fmt/format.h>
#include <yaml-cpp/binary.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <memory>
#include <sstream>
#include <tuple>
#include <utility>

#include "suite/document.hpp"
#include "suite/yaml_mending.hpp"
#include "text/decode.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t deepest_nesting = 32;
constexpr std::size_t most_values = 1'000'000;
constexpr std::size_t most_copied_values = 200'000;

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view source, const std::string& file, const Strings& tags)
      : source_(source), tags_(tags), file_(std::make_shared<std::string>(file)) {
    root_.file = file_;
  }

  Node take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  // yaml-cpp forgets which word stood for null, but in `input` that word is what must be typed.
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node = make(Node::Kind::empty, mark);
    const std::string_view rest = source_.substr(node.start);
    for (const std::string_view word : {"~", "null", "Null", "NULL"}) {
      const bool stands_alone = rest.starts_with(word) && contains(" \n,]}:", rest.substr(word.size(), 1));
      if (stands_alone) std::tie(node.kind, node.text) = std::pair{Node::Kind::text, word};
    }
    finish(std::move(node), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = make(Node::Kind::text, mark);
    node.quoted = tag != "?";
    node.text = node.quoted ? mended_scalar(source_.substr(node.start), value) : value;
    node.block_text = one_of(source_.substr(node.start, 1), {"|", ">"});
    if (tag == "tag:yaml.org,2002:binary") {
      const auto bytes = YAML::DecodeBase64(value);
      if (bytes.empty() && !trim(value).empty())
        node.reject("this is not base64; mend it, or remove !!binary");
      node.text.assign(bytes.begin(), bytes.end());
    } else if (has(tags_, tag)) {
      node.tag = tag;
    } else if (tag != "?" && tag != "!" && !tag.starts_with("tag:yaml.org")) {
      node.reject("text that starts with ! is read as a YAML tag; put it in quotes");
    }
    finish(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Node place = make(Node::Kind::empty, mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      place.reject("this alias stands inside the value that it names; write the value out");
    charge_for_copy(found->second, place, open_.size());
    Node copy = found->second;
    copy.start = place.start;
    finish(std::move(copy), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Node::Kind::list, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Node::Kind::map, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key;
    std::map<std::string, int> lines_of_keys;
  };

  Node make(Node::Kind kind, const YAML::Mark& mark) {
    Node node;
    node.kind = kind;
    node.file = file_;
    node.line = mark.line + 1;
    node.start = std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), source_.size());
    if (++values_ > most_values) {
      node.reject(fmt::format("more than {} values; split the file, or write long input as one block of text",
                              most_values));
    }
    return node;
  }

  void charge_for_copy(const Node& node, const Node& place, std::size_t depth) {
    copied_bytes_ += node.text.size() + node.key.size();
    if (++copied_values_ > most_copied_values || copied_bytes_ > largest_yaml_file ||
        depth > deepest_nesting) {
      place.reject(fmt::format("aliases expand to more than {} values or {}; use fewer", most_copied_values,
                               size_text(largest_yaml_file)));
    }
    for (const Node& item : node.items) charge_for_copy(item, place, depth + 1);
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    Node node = make(kind, mark);
    node.flow = style == YAML::EmitterStyle::Flow;
    if (open_.size() >= deepest_nesting)
      node.reject(fmt::format("nested too deeply; keep to {} levels", deepest_nesting));
    open_.push_back({std::move(node), anchor, std::nullopt, {}});
  }

  void close() {
    Open finished = std::move(open_.back());
    open_.pop_back();
    merge_into(finished.node);
    finish(std::move(finished.node), finished.anchor);
  }

  // YAML's "<<: *other", which yaml-cpp leaves to its user.
  static void merge_into(Node& map) {
    const auto found = std::ranges::find(map.items, "<<", &Node::key);
    if (found == map.items.end()) return;
    const Node merged = std::move(*found);
    map.items.erase(found);
    for (const Node& item : merged.as_map()) {
      if (map.find(item.key) == nullptr) map.items.push_back(item);
    }
  }

  void finish(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge_for_copy(node, node, 0);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (node.kind == Node::Kind::empty) return;
      if (root_.kind != Node::Kind::empty)
        node.reject("a second YAML document starts here; remove the \"---\", or use two files");
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Node::Kind::map && !parent.key) {
      if (node.kind != Node::Kind::text)
        node.reject("a key must be plain text; put a value that starts with { or [ in quotes");
      const auto [first, fresh] = parent.lines_of_keys.emplace(node.text, node.line);
      if (!fresh)
        node.reject(fmt::format("duplicate key {}, first on line {}; keep one of them", in_quotes(node.text),
                                first->second));
      parent.key = std::move(node);
      return;
    }
    if (parent.key) {
      node.key = parent.key->text;
      node.key_line = parent.key->line;
      node.key_quoted = parent.key->quoted;
      node.key_start = parent.key->start;
      parent.key.reset();
    }
    parent.node.items.push_back(std::move(node));
  }

  std::string_view source_;
  const Strings& tags_;
  std::shared_ptr<const std::string> file_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t values_ = 0;
  std::size_t copied_values_ = 0;
  std::size_t copied_bytes_ = 0;
};

// The first line, up to `last`, on which a quoted value opens and does not close.
std::optional<int> line_with_open_quote(const Strings& lines, int last) {
  std::size_t block_indent = std::string::npos;
  for (int number = 1; number <= last; ++number) {
    const std::string& line = lines[static_cast<std::size_t>(number) - 1];
    if (block_indent != std::string::npos && line.find_first_not_of(' ') > block_indent) continue;
    block_indent =
        contains(line, ": |") || contains(line, ": >") ? line.find_first_not_of(" -") : std::string::npos;
    char quote = 0;
    char before = ':';
    for (std::size_t i = 0; i < line.size() && (quote != 0 || line[i] != '#'); ++i) {
      const char c = line[i];
      if (quote == '"' && c == '\\') {
        ++i;
      } else if (quote != 0) {
        quote = c == quote ? '\0' : quote;
      } else if ((c == '"' || c == '\'') && (contains(":-[{,", {&before, 1}) || before == c)) {
        quote = c;
      }
      if (c != ' ') before = c;
    }
    if (quote != 0) return number;
  }
  return std::nullopt;
}

[[noreturn]] void explain_syntax_error(const YAML::Exception& error, std::string_view text,
                                       const std::string& file) {
  const Strings lines = lines_of(text);
  const int line = std::clamp(error.mark.line + 1, 1, static_cast<int>(lines.size()));
  for (int near = std::max(1, line - 1); near <= line; ++near) {
    const std::string_view shown = lines[static_cast<std::size_t>(near) - 1];
    if (contains(shown.substr(0, shown.find_first_not_of(" \t")), "\t")) {
      fail("{}:{}: this line is indented with a tab; indent with spaces", file, near);
    }
  }
  for (int near = std::max(1, line - 1); near <= line; ++near) {
    const std::string& shown = lines[static_cast<std::size_t>(near) - 1];
    if (contains(shown, "\u00a0"))
      fail("{}:{}: this line has a no-break space; type an ordinary space instead", file, near);
    if (shown.starts_with("```")) fail("{}:{}: this is a Markdown fence; remove the line", file, near);
  }
  if (const auto open = line_with_open_quote(lines, line)) {
    fail("{}:{}: a quote opens here and is never closed; add the closing quote", file, *open);
  }
  const std::string_view remedy = contains(error.msg, "escape") ? "double the backslash, or use single quotes"
                                  : contains(error.msg, "flow") ? "close each [ and { on or before this line"
                                  : contains(error.msg, "anchor")
                                      ? "put text that starts with * in quotes"
                                      : "check the indentation, and put text that holds \": \" in quotes";
  fail("{}:{}: not valid YAML ({}); {}", file, line, visible(error.msg), remedy);
}

// yaml-cpp reads a whole line of brackets before it notices the depth, which takes long.
void refuse_runs_of_brackets(std::string_view text, const std::string& file) {
  constexpr std::size_t longest_run = 200'000;
  std::size_t run = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    run = text[at] == '[' || text[at] == '{' ? run + 1 : is_space(text[at]) ? run : 0;
    if (run > longest_run)
      fail("{}:{}: nested too deeply; keep to {} levels", file, line_number(text, at), deepest_nesting);
  }
}

// YAML 1.1, which PyYAML writes, ends a line at these and then indents. In YAML 1.2 they are text.
void refuse_old_line_ends(std::string_view text, const std::string& file) {
  for (const auto& [end, escape] :
       {std::pair<std::string, const char*>{"\xC2\x85", "0085"}, {"\u2028", "2028"}, {"\u2029", "2029"}}) {
    if (const std::size_t at = std::min(text.find(end + "  "), text.find("\n" + end));
        at != std::string::npos)
      fail("{}:{}: U+{} may be text here, or the end of a line; write it as \\u{}, inside double quotes",
           file, line_number(text, at + 1), escape, escape);
  }
}

}  // namespace

std::string normalise_yaml(std::string_view bytes, const std::string& file) {
  const Decoded decoded = decode(bytes);
  // YAML is Unicode, so other bytes are left for the check below to point at.
  std::string text = replace_all(decoded.encoding.is_code_page() ? bytes : decoded.text, "\r\n", "\n");
  if (!contains(text, "\n")) text = replace_all(text, "\r", "\n");
  if (text.ends_with('\x1a')) text.pop_back();
  if (!text.ends_with('\n')) text += '\n';
  if (const auto bad = first_invalid_utf8(text)) {
    fail("{}:{}: the byte {} is not UTF-8; save the file as UTF-8", file, line_number(text, *bad),
         visible(text.substr(*bad, 1)));
  }
  if (const std::size_t bad = text.find_first_of(std::string_view("\0\x04", 2)); bad != std::string::npos) {
    fail("{}:{}: the file holds the control byte {}; write it like that, inside double quotes", file,
         line_number(text, bad), visible(text.substr(bad, 1)));
  }
  return text;
}

Node parse_yaml(std::string_view bytes, const std::string& file, const Strings& tags) {
  const std::string text = normalise_yaml(bytes, file);
  refuse_runs_of_brackets(text, file);
  refuse_old_line_ends(text, file);
  // Without something after the last newline, yaml-cpp accepts a quote that is never closed.
  std::istringstream stream(text + "#");
  TreeBuilder builder(text, file, tags);
  try {
    YAML::Parser parser(stream);
    // Some stray characters make yaml-cpp return empty documents for ever.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents > 100) fail("{}:1: not valid YAML; look for a stray comma or bracket", file);
    }
  } catch (const YAML::DeepRecursion& error) {
    fail("{}:{}: nested too deeply; keep to {} levels", file, error.mark.line + 1, deepest_nesting);
  } catch (const YAML::Exception& error) {
    explain_syntax_error(error, text, file);
  }
  return builder.take_root();
}

}  // namespace grader
