#include "explain/worked_out.hpp"

#include "explain/leads.hpp"
#include "explain/trace.hpp"
#include "repair/proposals.hpp"

namespace grader {
namespace {

// What a student is told of a public case may not depend on a hidden one.
bool may_testify(const CaseStory& story, const CaseStory& example) {
  return example.wanted.hidden || !story.wanted.hidden;
}

std::size_t writes_by(const Statement& statement, const SyntaxTree& tree, const std::string& file,
                      const Probe& trace, std::size_t before) {
  return static_cast<std::size_t>(std::ranges::count_if(trace.events, [&](const Event& event) {
    const auto place = place_of(&event);
    return event.kind == Event::Kind::write && event.offset + event.value <= before && place &&
           place->file == file && place->line >= tree.line_of(statement.span) &&
           place->line <= tree.last_line_of(statement.span);
  }));
}

// At most. Python writes each value and each separator apart.
std::size_t writes_in_one_go(const Statement& statement, const SyntaxTree& tree) {
  std::size_t count = tree.syntax.has_braces() ? 1 : 2;
  for (std::size_t at = statement.span.first; at < statement.span.end; ++at) {
    if (tree.word(at) == "<<") ++count;
    if (tree.word(at) == "," && !tree.syntax.has_braces()) count += 2;
  }
  return count;
}

// In an earlier round of its loop, or in a case that passes.
bool has_printed_rightly(const Place& place, const Mistake& mistake, const Inquiry& inquiry) {
  const Submission& submission = inquiry.evidence.submission.value();
  const CaseStory& example = inquiry.cases[mistake.example];
  const SyntaxTree tree = syntax_tree_of(submission.text_of(place.file), submission.language.syntax);
  const Statement* statement = tree.leaf_at(place.line);
  const Probe* trace = statement == nullptr ? nullptr : inquiry.trace_of(example);
  if (trace == nullptr) return false;
  if (tree.around(*statement, Statement::Kind::loop) != nullptr &&
      writes_by(*statement, tree, place.file, *trace, mistake.fault.blamed.value_or(0)) >=
          writes_in_one_go(*statement, tree))
    return true;
  const auto witness = std::ranges::find_if(
      inquiry.cases, [&](const CaseStory& each) { return each.passed() && may_testify(each, example); });
  trace = witness == inquiry.cases.end() ? nullptr : inquiry.trace_of(*witness);
  return trace != nullptr && writes_by(*statement, tree, place.file, *trace, SIZE_MAX) > 0;
}

// A difference that spans a value is in no one literal, but may start in one.
bool starts_in(const Difference& difference, const std::string& line) {
  const std::string_view got = difference.got;
  const std::string start =
      as_written(difference.cause == Cause::whitespace
                     ? got.substr(0, 1)
                     : std::string_view(got.begin(), std::ranges::find_if_not(got, is_letter)));
  return (start.size() > 1 || start == " ") && std::ranges::any_of(tokenize(line), [&](const Token& each) {
           return each.kind == Token::Kind::string && contains(each.text, start);
         });
}

}  // namespace

bool is_due_somewhere(std::string_view row, const Mistake& mistake, const Inquiry& inquiry) {
  row = trim(row);
  row = trim(row.substr(0, row.find('\n')));
  return !row.empty() && std::ranges::any_of(inquiry.cases, [&](const CaseStory& each) {
    return may_testify(each, inquiry.cases[mistake.example]) &&
           contains(each.wanted.expected.output, std::string(row) + "\n");
  });
}

bool only_looks_textual(const Mistake& mistake, const Inquiry& inquiry) {
  const auto& submission = inquiry.evidence.submission;
  const auto printer = mistake.pointers.empty() ? std::nullopt : inquiry.place_of(mistake.pointers[0].source);
  if (!is_textual(mistake) || !submission || !printer || !can_be_tweaked(submission->files.at(printer->file)))
    return false;
  const Cause cause = mistake.fault.cause;
  const auto& difference = std::get<Difference>(mistake.fault.what);
  if (!is_slip(cause) && difference.whole_rows && is_due_somewhere(difference.got, mistake, inquiry))
    return true;
  const auto guesses = guesses_for(mistake, inquiry);
  if (guesses.empty())
    return !starts_in(difference, mistake.pointers[0].source.text) ||
           has_printed_rightly(*printer, mistake, inquiry);
  // A misspelt word is one wherever it stands.
  const bool is_in_a_word = is_slip(cause) && cause != Cause::whitespace && cause != Cause::punctuation;
  return !is_in_a_word && has_printed_rightly(guesses.front().place, mistake, inquiry);
}

}  // namespace grader
