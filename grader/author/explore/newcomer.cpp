#include "explore/newcomer.hpp"

#include "explore/knowledge.hpp"
#include "explore/text_answers.hpp"

namespace grader {
namespace {

constexpr std::size_t most_turns = 45;
constexpr std::uint64_t ordinary_dialogues = 6;
constexpr long long most_items = 6;
constexpr std::string_view farewells = "quit|exit|done|end|stop|q|x|n|no|bye|finish|finished";

// The likeliest first.
std::vector<LineForm> forms_for(const Read& read, const Prompt& prompt) {
  std::vector<LineForm> forms;
  if (!read.form.blanks.empty()) forms.push_back(read.form);
  if (!read.takes_a_line) return forms;
  if (forms.empty() && !first_guesses(prompt).empty()) forms.push_back({{{}}});
  for (const char* format : {"%d", "%s", "%d %d", "%d/%d", "%d:%d", "%s %d", "%d,%d", "%d %d %d", "%s,%d"})
    forms.push_back(form_from_format(format));
  return forms;
}

// Nothing stands for the end of input.
std::vector<std::optional<std::string>> stops_for(const Read& read, const Prompt& prompt,
                                                  const Transcript& so_far, const Strings& other_words) {
  const Blank blank = read.form.blanks.empty() ? Blank{} : read.form.blanks.front();
  const Hints said(so_far.output.substr(0, 2 * kilobyte));
  Strings stops = said.all(R"((?i)(-?\b\w+)['"]? (?:to|will|when) (?:quit|stop|end|exit|finish|done))");
  std::erase_if(stops, [&](const std::string& word) {
    return !parse_number<int>(word) && !has(blank.words, word) && !has(other_words, word);
  });
  for (const Strings& words : {blank.words, prompt.choices, read.takes_a_line ? other_words : Strings{}})
    std::ranges::copy_if(words, std::back_inserter(stops),
                         [](const std::string& word) { return speaks_of(word, farewells); });
  stops.insert(stops.end(), prompt.choices.rbegin(), prompt.choices.rend());
  if (read.takes_a_line) stops.emplace_back();
  stops.insert(stops.end(), blank.words.rbegin(), blank.words.rend());
  if (blank.is_number()) {
    for (const long long edge : blank.edges) stops.push_back(std::to_string(edge));
    append(stops, Strings{"-1", "0"});
  }
  std::vector<std::optional<std::string>> distinct;
  for (const std::string& stop : stops) {
    // A reader of several values waits for them all.
    const std::string line =
        read.takes_a_line ? stop
                          : join(Strings(std::max<std::size_t>(read.form.blanks.size(), 1), stop), " ");
    for (const std::string& each : {parse_number<int>(stop) ? line : stop, stop}) {
      if (!has(distinct, each)) distinct.emplace_back(each);
    }
  }
  if (read.may_meet_the_end || read.form.blanks.empty()) distinct.emplace_back();
  if (distinct.empty()) distinct.emplace_back("0");
  return distinct;
}

}  // namespace

Lessons lessons_from(const Submission* source) {
  if (source == nullptr) return {};
  Lessons lessons{reads_of(*source)};
  for (const auto& [name, file] : source->files) {
    const Hints code(with_constants_spelt_out(without_comments(file.text, source->language.syntax), *source));
    append(lessons.words, code.words_compared());
    append(lessons.edges, code.numbers_compared());
  }
  for (const Read& read : lessons.reads) {
    for (const Blank& blank : read.form.blanks)
      std::erase_if(lessons.words, [&](const std::string& word) { return has(blank.words, word); });
  }
  std::erase_if(lessons.edges, [](long long edge) { return edge < 2 || edge > 5000; });
  return lessons;
}

Newcomer::Newcomer(Lessons& lessons, std::uint64_t seed)
    : lessons_(lessons),
      guess_(seed),
      edge_percent_(seed < ordinary_dialogues ? 0 : guess_.one_among(std::vector{0, 20, 40, 70})),
      patience_(static_cast<std::size_t>(guess_.one_among(std::vector{0, 1, 2, 2, 3, 3, 4, 5}))) {}

// Where a program that does not prompt has got to, if it follows its text.
std::size_t Newcomer::next_read(const Transcript& so_far) const {
  const std::vector<Read>& reads = lessons_.reads;
  if (turns_.empty() || reads.empty()) return 0;
  const Turn& last = turns_.back();
  const Read& read = reads[last.read];
  const auto is_in_the_loop = [&](std::size_t at) {
    return at < reads.size() && reads[at].loop == read.loop;
  };
  std::size_t next = last.read + 1;
  if (read.loop && last.is_a_stop) {
    while (is_in_the_loop(next)) ++next;
  } else if (read.loop && !is_in_the_loop(next)) {
    const auto rounds = static_cast<std::size_t>(std::ranges::count(turns_, last.read, &Turn::read));
    const bool leads_to_an_inner_loop = !read.is_counted && next < reads.size() && reads[next].is_counted &&
                                        so_far.typed.back().text == std::to_string(count_);
    if (!leads_to_an_inner_loop && (!read.is_counted || rounds < count_)) next = *read.loop;
  }
  return next < reads.size() ? next : read.loop.value_or(last.read);
}

Newcomer::Turn Newcomer::turn_at(const Prompt& prompt, const Transcript& so_far) const {
  const std::vector<Read>& reads = lessons_.reads;
  const std::size_t expected = next_read(so_far);
  std::size_t best = expected;
  std::size_t longest = 0;
  for (std::size_t step = 0; step < reads.size(); ++step) {
    const std::size_t at = (expected + step) % reads.size();
    if (reads[at].prompt.size() > longest && contains(prompt.text, reads[at].prompt))
      std::tie(best, longest) = std::pair(at, reads[at].prompt.size());
  }
  // One read in a helper may ask many questions.
  const bool is_shared = longest == 0 && !prompt.text.empty() && !so_far.output.ends_with('\n');
  std::string wording = is_shared ? prompt.text : "";
  for (const TypedLine& line : so_far.typed) {
    if (line.text.size() > 1 && is_letter(line.text[0])) wording = replace_all(wording, line.text, "");
  }
  return {is_shared ? shape_of(wording) : std::to_string(best), best};
}

long long Newcomer::whole_for(const Blank& blank, const Prompt& prompt) {
  const std::string wording = prompt.text + " " + blank.name;
  const bool counts = blank.is_a_count || speaks_of(wording, "how many|number of|count|size");
  if (guess_.chance(edge_percent_)) {
    std::vector<long long> edges = blank.edges;
    if (prompt.range && edges.empty()) return guess_.chance(50) ? prompt.range->first : prompt.range->second;
    if (edges.empty() || guess_.chance(30)) append(edges, lessons_.edges);
    const long long value = edges.empty() ? guess_.between(1, 3) : guess_.beside(edges);
    // Only a program that looks for them is meant to be given numbers below 1.
    const bool is_foreseen = value > 0 || blank.may_be_negative || has(blank.edges, value);
    if (is_foreseen && (!counts || (value >= 0 && value <= 2 * most_items))) return value;
  }
  if (prompt.range) {
    const auto [low, high] = *prompt.range;
    return guess_.between(low, counts ? std::min(high, low + most_items) : high);
  }
  if (counts) return guess_.between(2, most_items);
  const long long highest = blank.edges.empty() ? 0 : std::ranges::max(blank.edges);
  if (highest > 2 && guess_.chance(50)) return guess_.between(1, highest);
  return guess_.chance(15) && speaks_of(wording, "number|integer|value|num|n") ? guess_.between(13, 150)
                                                                               : guess_.whole(wording);
}

std::string Newcomer::value_for(const Blank& blank, const Prompt& prompt) {
  const std::string wording = prompt.text + " " + blank.name;
  if (blank.kind == Blank::Kind::real && !prompt.range && !guess_.chance(edge_percent_))
    return guess_.real(wording);
  if (blank.is_number()) return std::to_string(whole_for(blank, prompt));
  Strings words = blank.words;
  if (words.empty() && !speaks_of(wording, "name") && guess_.chance(50)) words = lessons_.words;
  if (blank.kind == Blank::Kind::letter)
    std::erase_if(words, [](const auto& word) { return word.size() > 1; });
  // One word alone is a sentinel or a password, and anything else is the ordinary answer.
  if (!words.empty() && guess_.chance(words.size() > 1 ? 88 : 25)) return guess_.one_among(words);
  if (blank.kind == Blank::Kind::letter) return guess_.letter();
  // What was added under a name is looked up under it later.
  if (!said_.empty() && guess_.chance(25)) return guess_.one_among(said_);
  return blank.kind == Blank::Kind::word || speaks_of(wording, "name")
             ? said_.emplace_back(guess_.word(wording))
             : guess_.text(wording);
}

std::string Newcomer::line_for(const LineForm& form, const Prompt& prompt) {
  const Blank& first = form.blanks.front();
  if (form.blanks.size() == 1 && !form.is_a_list) {
    Strings offered = prompt.choices;
    if (first.is_number()) std::erase_if(offered, [](const auto& word) { return !parse_number<int>(word); });
    if (!offered.empty() && (first.words.size() < 2 || guess_.chance(50)) && guess_.chance(92))
      return guess_.one_among(offered);
  }
  // The prompt spells out a form, or gives an example of it.
  if (const Strings given = first_guesses(prompt);
      given.size() == 1 && (!first.is_number() || guess_.chance(30)))
    return given.front();
  if (form.blanks.size() == 2 && form.blanks.back().lead == ":" && form.blanks.back().is_number()) {
    const long long hour = guess_.between(0, 23);
    return std::to_string(hour) + guess_.one_among(Strings{":00", ":00", ":01", ":30", ":45", ":59"});
  }
  std::vector<Blank> blanks = form.blanks;
  if (form.is_a_list)
    blanks.resize(count_ > 0 ? count_ : static_cast<std::size_t>(guess_.between(1, most_items)),
                  blanks.back());
  std::string line;
  std::size_t left = blanks.size();
  for (const Blank& blank : blanks) {
    const std::string value = value_for(blank, blanks.size() == 1 ? prompt : Prompt{.text = prompt.text});
    line += (line.empty() ? "" : blank.lead) + value;
    if (!form.is_a_list && (blank.is_a_count || (turns_.size() == 1 && blanks.size() == 1 &&
                                                 speaks_of(blank.name + " " + prompt.text, "n|many|count"))))
      count_ = std::min(parse_number<std::size_t>(value).value_or(0), most_turns);
    if (const auto command = form.commands.find(line); command != form.commands.end()) left = command->second;
    if (--left == 0) break;
  }
  return line;
}

std::optional<std::string> Newcomer::answer(const Transcript& so_far) {
  gave_up_ = gave_up_ || turns_.size() >= most_turns;
  if (gave_up_ || (!turns_.empty() && turns_.back().ends_input)) return std::nullopt;
  const Prompt prompt = prompt_for(so_far, so_far.typed.size());
  Turn& turn = turns_.emplace_back(turn_at(prompt, so_far));
  const Read read = lessons_.reads.empty() ? Read{} : lessons_.reads[turn.read];
  const Lesson& lesson = lessons_.questions[turn.question];
  if (lesson.stop && asked_[turn.question]++ >= std::max<std::size_t>(patience_, lesson.stop_works ? 0 : 2)) {
    asked_[turn.question] = 0;
    const auto stops = stops_for(read, prompt, so_far, lessons_.words);
    const std::optional<std::string>& stop = stops[*lesson.stop % stops.size()];
    turn.is_a_stop = true;
    turn.ends_input = !stop;
    return stop;
  }
  const std::vector<LineForm> forms = forms_for(read, prompt);
  return line_for(forms[lesson.form % forms.size()], prompt);
}

void Newcomer::note_failure(const std::string& question) {
  Lesson& lesson = lessons_.questions[question];
  // What the source suggests gets more chances, since it may be the value that was refused.
  if (lesson.form_works || ++lesson.failures < (lesson.form == 0 ? 3 : 2)) return;
  ++lesson.form;
  lesson.failures = 0;
}

// Of the questions that came round most often, the first is the one to stop at, unless that has been tried.
void Newcomer::note_endless_round() {
  const auto times = [&](const Turn& turn) {
    return std::ranges::count(turns_, turn.question, &Turn::question);
  };
  const auto most = times(std::ranges::max(turns_, {}, times));
  for (const Turn& turn : turns_) {
    Lesson& lesson = lessons_.questions[turn.question];
    if (3 * times(turn) < 2 * most) continue;
    constexpr std::size_t stops_before_the_next = 4;
    if (lesson.stop && *lesson.stop >= stops_before_the_next && !lesson.stop_works)
      note_failure(turn.question);
    if (lesson.stop && (lesson.stop_works || *lesson.stop >= stops_before_the_next)) continue;
    if (!lesson.stop) lesson.stop = 0;
    return;
  }
}

bool Newcomer::conclude(const Transcript& dialogue) {
  const bool ends_well = !gave_up_ && dialogue.exited_with(0) && !dialogue.uncaught &&
                         (!dialogue.met_end_of_input() || (!turns_.empty() && turns_.back().ends_input));
  Strings refused;
  for (std::size_t i = 0; i < turns_.size(); ++i) {
    const Turn& turn = turns_[i];
    if (!turn.is_a_stop) continue;
    Lesson& lesson = lessons_.questions[turn.question];
    const bool is_last = i + 1 == turns_.size();
    const bool went_on = !is_last && turns_[i + 1].question == turn.question;
    if (ends_well && !went_on) lesson.stop_works = true;
    if (!lesson.stop_works && !has(refused, turn.question) && (went_on || is_last || gave_up_)) {
      refused.push_back(turn.question);
      lesson.stop = lesson.stop.value_or(0) + 1;
    }
  }
  if (gave_up_) note_endless_round();
  if (!ends_well && !gave_up_ && !turns_.empty() && !turns_.back().is_a_stop)
    note_failure(turns_.back().question);
  if (!ends_well || !refused.empty()) return false;
  for (const Turn& turn : turns_) {
    if (!turn.is_a_stop) lessons_.questions[turn.question].form_works = true;
  }
  return !shows_no_number(dialogue) && !shows_huge_number(dialogue);
}

}  // namespace grader
