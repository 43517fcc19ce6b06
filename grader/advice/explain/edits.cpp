#include "explain/edits.hpp"

#include "judge/look_alikes.hpp"
#include "text/decode.hpp"
#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

bool is_mark(char c) { return c > ' ' && c <= '~' && !is_alphanumeric(c); }
bool is_word_byte(char c) { return is_letter(c) || !is_ascii(c); }

class Guesser {
 public:
  Guesser(const Rows& expected, const Rows& actual, Position at)
      : expected_(expected),
        wanted_(expected.text()),
        got_(actual.text()),
        actual_(actual),
        at_(back_over(at, [&, inside = at.actual - character_start(actual.text(), at.actual)](char) mutable {
          return inside-- > 0;
        })) {}

  std::vector<Edit> all() {
    guess_look_alike();
    guess_number();
    guess_letter_case();
    guess_whitespace();
    guess_punctuation();
    guess_spelling();
    return std::move(edits_);
  }

 private:
  template <typename Predicate>
  [[nodiscard]] Position back_over(Position at, Predicate wanted) const {
    while (at.expected > 0 && at.actual > 0 && wanted_[at.expected - 1] == got_[at.actual - 1] &&
           wanted(got_[at.actual - 1])) {
      at = {at.expected - 1, at.actual - 1};
    }
    return at;
  }

  template <typename Predicate>
  [[nodiscard]] Position on_over(Position at, Predicate wanted) const {
    const auto run = [&](const Rows& side, std::size_t from) {
      const std::size_t start = from;
      while (from < side.text().size() && wanted(side.text()[from]) &&
             (from == start || !side.waits_at(from)))
        ++from;
      return from;
    };
    return {run(expected_, at.expected), run(actual_, at.actual)};
  }

  void add(Cause cause, Position start, Position end) {
    if (end.expected < at_.expected || end.actual < at_.actual || end == at_) return;
    edits_.push_back({cause, start, end});
  }

  void guess_number() {
    Position start = back_over(at_, [](char c) { return is_digit(c) || c == '.'; });
    while (start.actual < at_.actual && got_[start.actual] == '.')
      start = {start.expected + 1, start.actual + 1};
    const Position signed_start =
        back_over(start, [left = 1](char c) mutable { return c == '-' && left-- > 0; });
    if (signed_start.actual == 0 || !is_alphanumeric(got_[signed_start.actual - 1])) start = signed_start;
    const auto number = [](std::string_view text, std::size_t from) {
      return text.substr(from, number_length(text.substr(from)));
    };
    const std::string_view wanted = number(wanted_, start.expected);
    const std::string_view got = number(got_, start.actual);
    if (!wanted.empty() && !got.empty() && wanted != got)
      add(Cause::number, start, {start.expected + wanted.size(), start.actual + got.size()});
  }

  void guess_look_alike() {
    const Character wanted = character_at(wanted_, at_.expected);
    const Character got = character_at(got_, at_.actual);
    for (const auto& [fancy, size] : look_alikes_at(got_.substr(at_.actual))) {
      if (wanted_.substr(at_.expected).starts_with(fancy.plain))
        add(Cause::look_alike, at_, {at_.expected + fancy.plain.size(), at_.actual + size});
    }
    for (const auto& [fancy, size] : look_alikes_at(wanted_.substr(at_.expected))) {
      if (got_.substr(at_.actual).starts_with(fancy.plain))
        add(Cause::look_alike, at_, {at_.expected + size, at_.actual + fancy.plain.size()});
    }
    for (const std::string_view twins : {"0O", "1lI", "'`"}) {
      if (wanted.code != got.code && has(twins, wanted.code) && has(twins, got.code))
        add(Cause::look_alike, at_, {at_.expected + 1, at_.actual + 1});
    }
  }

  // As far along the row as the two differ in nothing but case.
  void guess_letter_case() {
    Position end = at_;
    const std::size_t row_end = expected_.end(at_.expected);
    for (Position next = at_; next.expected < row_end && next.actual < got_.size();) {
      const Character wanted = character_at(wanted_, next.expected);
      const Character got = character_at(got_, next.actual);
      if (fold_case(wanted.code) != fold_case(got.code)) break;
      next = {next.expected + wanted.size, next.actual + got.size};
      if (wanted.code != got.code) end = next;
    }
    add(Cause::letter_case, at_, end);
  }

  void guess_whitespace() {
    for (const std::string_view escape : {"/n", "\\n"}) {
      if (wanted_.substr(at_.expected).starts_with('\n') && got_.substr(at_.actual).starts_with(escape))
        add(Cause::whitespace, at_, {at_.expected + 1, at_.actual + escape.size()});
    }
    const Position end = on_over(at_, is_space);
    // Space that follows a typed line belongs to the next row, so the edit may also stop short of it.
    if (actual_.waits_at(at_.actual) && end.actual > at_.actual)
      add(Cause::whitespace, at_, {end.expected, at_.actual});
    if (expected_.waits_at(at_.expected) && end.expected > at_.expected)
      add(Cause::whitespace, at_, {at_.expected, end.actual});
    add(Cause::whitespace, at_, end);
  }

  void guess_punctuation() {
    const Position marks = on_over(at_, is_mark);
    // One sign for another, as in "B+" for "B-", is another answer.
    const auto has_sign = [](std::string_view text, std::size_t at) {
      return at < text.size() && has(std::string_view("+-<>"), text[at]);
    };
    if (marks == at_ || (has_sign(wanted_, at_.expected) && has_sign(got_, at_.actual))) return;
    if (marks.expected > at_.expected) add(Cause::punctuation, at_, {at_.expected + 1, at_.actual});
    if (marks.actual > at_.actual) add(Cause::punctuation, at_, {at_.expected, at_.actual + 1});
    if (marks.expected > at_.expected && marks.actual > at_.actual)
      add(Cause::punctuation, at_, {at_.expected + 1, at_.actual + 1});
    add(Cause::punctuation, at_, marks);
    const Position end = on_over(at_, [](char c) { return is_mark(c) || c == ' '; });
    const bool same_marks = replace_all(expected_.between(at_.expected, end.expected), " ", "") ==
                            replace_all(actual_.between(at_.actual, end.actual), " ", "");
    add(same_marks ? Cause::whitespace : Cause::punctuation, at_, end);
  }

  void guess_spelling() {
    const Position start = back_over(at_, is_word_byte);
    const Position end = on_over(start, is_word_byte);
    const std::string wanted = lower(expected_.between(start.expected, end.expected));
    const std::string got = lower(actual_.between(start.actual, end.actual));
    const std::size_t distance = edit_distance(wanted, got);
    const std::size_t longer = std::max(wanted.size(), got.size());
    if (distance == 0 || std::min(wanted.size(), got.size()) < 2 || distance > (longer <= 4 ? 1 : 2)) return;
    // "valid" for "invalid", "Sunday" for "Monday", "am" for "pm", or a line that is right elsewhere in the
    // dialogue, is another answer and no slip.
    const bool another_word =
        wanted[0] != got[0] && !std::ranges::is_permutation(wanted, got) && (distance == 2 || longer <= 3);
    constexpr std::size_t searched = 1U << 14U;
    if (!another_word && !contains(wanted_.substr(0, searched), actual_.row(at_.actual)))
      add(Cause::spelling, start, end);
  }

  const Rows& expected_;
  std::string_view wanted_;
  std::string_view got_;
  const Rows& actual_;
  Position at_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<std::pair<LookAlike, std::size_t>> look_alikes_at(std::string_view text) {
  std::vector<std::pair<LookAlike, std::size_t>> found;
  if (text.empty() || is_ascii(text[0])) return found;
  const auto consider = [&](std::string_view code_page, std::size_t size) {
    const std::string read = decode(text.substr(0, size), code_page).text;
    const auto fancy = count_characters(read) == 1 ? look_alike_of(character_at(read, 0).code) : std::nullopt;
    if (fancy) found.emplace_back(*fancy, size);
  };
  const Character first = character_at(text, 0);
  for (const char* code_page : {"BIG5", "GBK", "CP932"}) {
    if (first.code < 0) consider(code_page, 2);
  }
  consider(western_code_page, first.size);
  return found;
}

std::vector<Edit> small_edits(const Rows& expected, const Rows& actual, Position at) {
  return Guesser(expected, actual, at).all();
}

}  // namespace grader
