#include "explain/stubs.hpp"

#include <map>

#include "explain/edits.hpp"
#include "explain/snippets.hpp"

namespace grader {
namespace {

bool does_the_same(const std::vector<CaseStory*>& stories) {
  const CaseStory& first = *stories.front();
  const auto is_same = [&](const CaseStory* each) {
    return each->actual.exited() && !each->actual.uncaught && each->actual.output == first.actual.output &&
           each->actual.returned == first.actual.returned;
  };
  const auto should_differ = [&](const CaseStory* each) {
    return each->wanted.expected.output != first.wanted.expected.output ||
           each->wanted.returns != first.wanted.returns || each->wanted.raises != first.wanted.raises;
  };
  return std::ranges::all_of(stories, is_same) && std::ranges::any_of(stories, should_differ);
}

// "Sum:0" for every sum is a missing space and a wrong number, and no stub.
bool shares_a_word(const CaseStory& story) {
  constexpr std::size_t searched = 4 * kilobyte;
  const auto words_in = [&](const std::string& output) {
    std::string text = shape_of(lower(output.substr(0, searched)));
    std::ranges::replace_if(
        text, [](char c) { return !is_letter(c) && c != '#'; }, ' ');
    return words_of(replace_all(text, "#", " # "));
  };
  const Strings due = words_in(story.wanted.expected.output);
  return std::ranges::any_of(words_in(story.actual.output),
                             [&](const std::string& word) { return has(due, word); });
}

bool is_all_missing(const CaseStory* story) {
  if (story->faults.empty()) return true;
  const Fault& first = story->faults.front();
  return first.kind == Fault::Kind::result ||
         (first.kind == Fault::Kind::output && story->actual.output.empty()) ||
         (first.kind == Fault::Kind::output && first.slip.empty() &&
          (first.at.actual == story->actual.output.size() ? !is_slip(first.cause) : !shares_a_word(*story)));
}

void fold(CaseStory& story) {
  story.faults.resize(1);
  Fault& fault = story.faults.front();
  if (is_slip(fault.cause) && story.actual.output.empty()) {
    const std::string_view due = trim(story.wanted.expected.output);
    fault.cause = Cause::missing_output;
    fault.what = CutShort{std::string(due.substr(0, due.find('\n'))), true};
    if (story.divergence) story.divergence->fault = fault;
  } else if (is_slip(fault.cause) && story.prompts.empty()) {
    const Rows expected(story.wanted.expected.output, story.wanted.expected.typed);
    const Rows actual(story.actual.output, story.actual.typed);
    const Position at = fault.at;
    const Fault whole_row = fault_from({Cause::other,
                                        {expected.start(at.expected), actual.start(at.actual)},
                                        {expected.end(at.expected), actual.end(at.actual)}},
                                       expected, actual, at);
    std::tie(fault.cause, fault.what) = std::tie(whole_row.cause, whole_row.what);
    if (story.divergence) story.divergence->fault = fault;
  }
  fault.likeness = {.family = Likeness::Family::stub, .within = fault.likeness.within};
}

}  // namespace

void fold_stubs(std::vector<CaseStory>& cases) {
  std::map<std::string, std::vector<CaseStory*>> by_subject;
  for (CaseStory& story : cases) {
    if (story.verdict != Verdict::not_run && !story.wanted.test_set && !story.wanted.is_played())
      by_subject[subject_of(story.wanted)].push_back(&story);
  }
  for (auto& [subject, stories] : by_subject) {
    if (!does_the_same(stories) || !std::ranges::all_of(stories, is_all_missing)) continue;
    std::erase_if(stories, [](const CaseStory* each) { return each->faults.empty(); });
    // What is one mistake already keeps its id, which may have a price.
    const auto& failing = stories;
    const auto is_like_the_first = [&](const CaseStory* each) {
      return each->faults.size() == 1 &&
             each->faults.front().likeness == failing.front()->faults.front().likeness;
    };
    if (std::ranges::all_of(stories, is_like_the_first)) continue;
    for (CaseStory* story : stories) fold(*story);
  }
}

const Statement* placeholder_in(const SyntaxTree& tree, std::size_t function) {
  const Statement* only = nullptr;
  for (const Statement& each : tree.statements) {
    const bool is_a_docstring = tree.tokens.at(each.span.first).kind == Token::Kind::string;
    if (each.function != function || each.kind == Statement::Kind::block || is_a_docstring ||
        tree.keyword(each) == "def")
      continue;
    if (only != nullptr) return nullptr;
    only = &each;
  }
  if (only == nullptr || !one_of(tree.keyword(*only), {"pass", "return"})) return nullptr;
  for (std::size_t at = only->span.first + 1; at < only->span.end; ++at) {
    if (tree.tokens[at].kind == Token::Kind::word &&
        !one_of(lower(tree.word(at)), {"true", "false", "none", "null", "nullptr"}))
      return nullptr;
  }
  return only;
}

}  // namespace grader
