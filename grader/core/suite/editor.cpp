#include "suite/editor.hpp"

#include <fmt/format.h>

#include "suite/notation.hpp"
#include "suite/reader.hpp"
#include "suite/tables.hpp"
#include "suite/writer.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t not_found = std::string::npos;

std::size_t after_quoted(std::string_view text, std::size_t at) {
  const char quote = text[at];
  for (++at; at < text.size(); ++at) {
    if (quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''") {
      ++at;
    } else if (text[at] == quote) {
      break;
    }
  }
  return at + 1;
}

// Just past the last item of a list in brackets.
std::size_t after_last_item(std::string_view text, std::size_t at) {
  std::size_t last = at;
  for (int depth = 0; at < text.size();) {
    const char c = text[at];
    depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (depth == 0) break;
    if (c == '#' && is_space(text[at - 1])) {
      at = line_end(text, at);
      continue;
    }
    const bool opens_quote = (c == '"' || c == '\'') && has(std::string_view("[{,:y"), text[last - 1]) &&
                             !is_alphanumeric(text[at - 1]);
    at = opens_quote ? after_quoted(text, at) : at + 1;
    if (!is_space(c)) last = at;
  }
  return last;
}

}  // namespace

SuiteFile::SuiteFile(std::string path, Files files)
    : path_(std::move(path)),
      files_(std::move(files)),
      original_(decode(files_.find(path_) ? files_.read(path_) : "")),
      text_(normalise_yaml(original_.text, path_)),
      root_(parse_yaml(text_, path_)) {}

const Node& SuiteFile::case_node(const std::string& name) const {
  std::vector<const Node*> holders{&root_};
  if (const Node* groups = root_.find("groups")) append(holders, groups->as_list());
  for (const Node* holder : holders) {
    const Node* cases = holder->find("cases");
    for (const Node* item : cases == nullptr ? std::vector<const Node*>{} : cases->as_list()) {
      if (item->require("name", "one").text == name) return *item;
    }
  }
  fail("{}: the file changed while it was being read; run this again", path_);
}

std::size_t SuiteFile::end_of(const Node& value, bool in_flow) const {
  std::size_t at = value.start;
  if (value.flow) return text_.find_first_of("]}", after_last_item(text_, at)) + 1;
  if (text_[at] == '!') at = text_.find_first_not_of(' ', text_.find(' ', at));
  if (text_[at] == '"' || text_[at] == '\'') return after_quoted(text_, at);
  if (in_flow) return text_.find_first_of(",}\n", at);
  const bool is_block = text_[at] == '|' || text_[at] == '>';
  std::size_t end = is_block ? line_end(text_, at) : std::min(line_end(text_, at), text_.find(" #", at));
  // The value goes on for as long as lines are indented more than its key.
  const std::size_t indent = value.key_start - line_start(text_, value.key_start);
  for (std::size_t start = line_end(text_, at) + 1; start < text_.size();
       start = line_end(text_, start) + 1) {
    const std::size_t first = text_.find_first_not_of(' ', start);
    if (text_[first] != '\n' && (first - start <= indent || (!is_block && text_[first] == '#'))) break;
    if (first - start > indent) end = line_end(text_, start);
  }
  return end;
}

void SuiteFile::replace(const Node& map, const Node& value, const std::function<std::string(Spot)>& write) {
  const std::size_t end = end_of(value, map.flow);
  std::string written =
      write({value.key_start - line_start(text_, value.key_start), map.flow ? Layout::flow : Layout::block});
  // A comment after the old value, or after its "|", moves to the first line of the new one.
  const std::size_t tail = value.block_text ? text_.find_first_of(" \n", value.start) : end;
  const std::string comment = map.flow ? "" : text_.substr(tail, line_end(text_, tail) - tail);
  written.insert(line_end(written, 0), comment);
  changes_[value.start] = {(map.flow ? end : line_end(text_, end)) - value.start, written};
}

void SuiteFile::add_cases(const std::vector<Case>& cases, const Case& defaults) {
  Case inherited = defaults;
  read_keys(inherited_keys(), root_, inherited, files_);
  const auto written = [&](std::size_t indent, Layout layout) {
    Strings items;
    for (const Case& each : cases) items.push_back(case_yaml(each, inherited, {indent, layout}));
    return join(items, layout == Layout::flow ? ", " : "\n");
  };
  const Node* list = root_.find("cases");
  if (list != nullptr && list->flow && (root_.flow || !list->items.empty())) {
    const std::size_t at = after_last_item(text_, list->start);
    changes_[at] = {0,
                    (text_[at - 1] == '[' || text_[at - 1] == ',' ? " " : ", ") + written(0, Layout::flow)};
    return;
  }
  if (list == nullptr) {
    const std::size_t at = text_ == "\n" ? 0 : text_.size();
    changes_[at] = {text_.size() - at, "cases:\n" + written(2, Layout::block)};
    return;
  }
  if (list->flow) changes_[list->start] = {text_.find(']', list->start) + 1 - list->start, ""};
  std::size_t at = list == &root_.items.back() ? text_.size() : line_start(text_, (list + 1)->key_start);
  // Comments just above the next key belong to it.
  while (at > 0 && has(std::string_view("#\n."), text_[line_start(text_, at - 1)]))
    at = line_start(text_, at - 1);
  const std::size_t key_indent = list->key_start - line_start(text_, list->key_start);
  const std::size_t indent =
      list->items.empty() ? key_indent + 2 : list->start - line_start(text_, list->start);
  const bool keeps_blank_lines = text_.find("|+") != not_found;
  if (keeps_blank_lines) at = std::min(text_.find_first_not_of('\n', at), text_.size());
  changes_[at] = {0, (list->items.empty() || keeps_blank_lines ? "" : "\n") + written(indent, Layout::block)};
}

std::string SuiteFile::new_bytes(const Suite& suite, const std::vector<Case>& intended) const {
  std::string text = text_;
  for (auto change = changes_.rbegin(); change != changes_.rend(); ++change)
    text.replace(change->first, change->second.first, change->second.second);
  std::vector<Case> reread;
  try {
    std::vector<Node> documents;
    for (const std::string& file : suite.files)
      documents.push_back(parse_yaml(file == path_ ? text : files_.read(file), file));
    if (!has(suite.files, path_)) documents.push_back(parse_yaml(text, path_));
    reread =
        read_suite(documents, {.languages = suite.languages, .test_sets = suite.test_sets}, files_).cases;
  } catch (const Error&) {
    reread.clear();
  }
  for (const Case& wanted : intended) {
    const auto found = std::ranges::find(reread, wanted.name, &Case::name);
    const bool same = found != reread.end() && found->input == wanted.input &&
                      found->snippet == wanted.snippet && found->expected_files == wanted.expected_files &&
                      (wanted.form == Case::Form::from_reference ||
                       (found->expected.output == wanted.expected.output &&
                        write_notation(found->expected) == write_notation(wanted.expected)));
    if (!same)
      fail(
          "{}: case {} would not read back as it should, so the file was left alone; write it in plain block "
          "style, without anchors",
          path_, in_quotes(wanted.name));
  }
  if (contains(original_.text, "\r\n")) text = replace_all(text, "\n", "\r\n");
  return encode(text, original_.encoding).value_or(text);
}

std::string fresh_name(const std::string& stem, const std::vector<Case>& taken) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{}-{}", stem, number);
    if (std::ranges::find(taken, name, &Case::name) == taken.end()) return name;
  }
}

}  // namespace grader
