#include "explore/sample_runs.hpp"

#include <ostream>
#include <set>

#include "os/files.hpp"
#include "report/excerpt.hpp"
#include "text/decode.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Without the marks that a word processor adds.
std::string plain_sample(const std::string& bytes) {
  std::string text = decode(bytes).text;
  for (const auto& [from, to] :
       {std::pair{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}, {"↵", ""}, {"⏎", ""}, {"\f", "\n"}})
    text = replace_all(text, from, to);
  return text;
}

class SampleReader {
 public:
  explicit SampleReader(std::string text) : text_(std::move(text)) {}

  void start_a_run() {
    seen_ = 0;
    has_started = false;
  }

  // Moves past what the program has printed since the last time.
  bool follow(const Transcript& so_far) {
    const std::string_view printed =
        std::string_view(so_far.output).substr(std::exchange(seen_, so_far.output.size()));
    for (std::size_t start = at_; !has_started && !trim(printed).empty() && so_far.typed.empty();
         start = line_end(text_, start) + 1) {
      if (start >= text_.size()) break;
      if (agree(printed, start).first < printed.size()) continue;
      at_ = start;
      break;
    }
    const auto [agreed, reached] = agree(printed, at_);
    if (agreed < printed.size()) {
      const std::string_view row = printed.substr(line_start(printed, agreed));
      difference = fmt::format(
          "{}: the reference prints {} here, and the sample {}",
          line_number(text_, std::min(reached, text_.size())), in_quotes(row.substr(0, row.find('\n'))),
          reached >= text_.size()
              ? "has ended"
              : "has " + in_quotes(text_.substr(line_start(text_, reached),
                                                line_end(text_, reached) - line_start(text_, reached))));
      return false;
    }
    has_started = has_started || !trim(printed).empty();
    if (!trim(printed).empty()) at_ = reached;
    for (const char c : printed.substr(trim(printed).empty() ? 0 : printed.find_last_not_of(" \t\r\n") + 1)) {
      if (c == '\n' && trim(rest_of_line()).empty()) at_ = std::min(line_end(text_, at_) + 1, text_.size());
    }
    return true;
  }

  std::optional<std::string> next_line(const Transcript& so_far) {
    if (!difference.empty() || !follow(so_far)) return std::nullopt;
    if (so_far.output.empty() && so_far.typed.empty())
      at_ = line_start(text_, std::min(text_.find_first_not_of(" \t\n", at_), text_.size()));
    if (at_ >= text_.size()) return std::nullopt;
    std::string line(trim(rest_of_line()));
    at_ = std::min(line_end(text_, at_) + 1, text_.size());
    return line;
  }

  [[nodiscard]] bool has_more() const { return !trim(std::string_view(text_).substr(at_)).empty(); }
  [[nodiscard]] std::size_t position() const { return at_; }

  // The line, and how the two differ there.
  std::string difference;
  bool has_started = false;

 private:
  [[nodiscard]] std::string_view rest_of_line() const {
    return std::string_view(text_).substr(at_, line_end(text_, at_) - at_);
  }

  // How far each goes with the other, spaces aside.
  [[nodiscard]] std::pair<std::size_t, std::size_t> agree(std::string_view printed, std::size_t at) const {
    for (std::size_t i = 0; i < printed.size(); ++i) {
      if (is_space(printed[i])) continue;
      while (at < text_.size() && is_space(text_[at])) ++at;
      if (at == text_.size() || text_[at] != printed[i]) return {i, at};
      ++at;
    }
    return {printed.size(), at};
  }

  std::string text_;
  std::size_t at_ = 0;
  std::size_t seen_ = 0;
};

// Spaces at the ends of a line do not survive being copied from a handout.
std::string remark_on_spacing(const Transcript& dialogue, const std::string& sample, const fs::path& file) {
  const auto squeezed = [](std::string_view text) { return join(words_of(text), ""); };
  std::set<std::string_view> as_written;
  std::map<std::string, std::string_view> by_content;
  for (const std::string_view line : split(sample, '\n'))
    by_content.emplace(squeezed(line), *as_written.insert(trim(line)).first);
  for (const ScreenRow& row : screen_rows(dialogue.output, dialogue.typed)) {
    const std::string shown(trim(row.printed + row.typed.value_or("")));
    const auto theirs = by_content.find(squeezed(shown));
    if (!as_written.contains(shown) && theirs != by_content.end())
      return fmt::format(
          "{}:{}: the sample has {}, and the reference {}. The case has the reference's spacing; if the "
          "sample "
          "is right, mend the reference and run `grader update`.",
          file.string(), line_number(sample, static_cast<std::size_t>(theirs->second.data() - sample.data())),
          in_quotes(theirs->second), in_quotes(shown));
  }
  return "";
}

bool may_draw_numbers(const Subject& model) {
  const Submission* source = model.candidate().submission();
  return source == nullptr || std::ranges::any_of(source->files, [](const auto& file) {
           return contains(lower(file.second.text), "rand");
         });
}

}  // namespace

std::vector<Case> cases_from_sample_runs(Examiner& examiner, const Case& like, const fs::path& file,
                                         std::ostream& warnings) {
  const std::string text = plain_sample(read_file(file, 8 * megabyte));
  SampleReader sample(text);
  std::vector<Case> cases;
  while (sample.has_more()) {
    const std::size_t start = sample.position();
    sample.start_a_run();
    const RunRequest request{.conditions = like.conditions,
                             .player = [&](const Transcript& so_far) { return sample.next_line(so_far); }};
    const Transcript dialogue = examiner.reference(like).run(like, request);
    if (sample.difference.empty() && dialogue.exited()) sample.follow(dialogue);
    // What follows the last run may be the handout's own words.
    if (!cases.empty() && (sample.position() == start || (!sample.has_started && dialogue.typed.empty())))
      break;
    if (!sample.difference.empty())
      fail("{}:{}; mend the sample or the reference{}", file.string(), sample.difference,
           may_draw_numbers(examiner.reference(like)) && !like.conditions.rand.is_supplied()
               ? ", or choose its random numbers with `rand`"
               : "");
    if (const std::string remark = remark_on_spacing(dialogue, text, file); !remark.empty())
      warnings << "grader: warning: " << visible(remark) << "\n";
    if (!dialogue.exited())
      fail("{}:1: the sample ends before the reference does; give a whole run", file.string());
    Case& added = cases.emplace_back(like);
    added.form = Case::Form::transcript;
    added.input = input_of(dialogue.typed);
    added.expected = expectation_from(dialogue);
    added.may_raise = added.may_raise || dialogue.uncaught.has_value();
  }
  if (cases.empty()) fail("{}:1: this file is empty; save a sample run in it", file.string());
  for (std::size_t i = 0; i < cases.size(); ++i)
    cases[i].name = visible(file.stem().native()) + (cases.size() == 1 ? "" : fmt::format("-{}", i + 1));
  return cases;
}

}  // namespace grader
