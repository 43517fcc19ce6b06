#include "examine/moments.hpp"

#include <climits>
#include <set>

#include "source/names.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

struct Placed {
  Moment moment;
  long depth = 0;
};

class Replay {
 public:
  explicit Replay(const Submission& submission) : submission_(submission) {}

  void take(const Snapshot& now) {
    reach(now.at, now.depth);
    if (now.at.place.file.empty()) {
      ++missed_;
      std::erase_if(calls_, [&](const Call& each) { return each.last.depth >= now.depth; });
    }
    if (text_at(now.at.place) == nullptr) return;
    const bool is_entry = contains(now.marks, "e");
    const auto has_ended = [&](const Snapshot& last) {
      return last.depth > now.depth ||
             (last.depth == now.depth && (is_entry || last.at.function != now.at.function));
    };
    while (!calls_.empty() && has_ended(calls_.back().last)) calls_.pop_back();
    if (calls_.empty() || calls_.back().last.depth < now.depth) {
      enter(now, is_entry);
    } else if (!calls_.back().is_over) {
      go_on(calls_.back(), now);
    }
    is_raising_ = contains(now.marks, "x") || (is_raising_ && contains(now.marks, "r"));
  }

  // GCC gives a function's closing brace to code in the middle of it too.
  bool is_a_false_end(std::span<const Snapshot> rest) {
    const Snapshot& now = rest.front();
    const auto is_a_brace = [&](const Snapshot& each) {
      return text_at(each.at.place) != nullptr && text_at(each.at.place)->starts_with('}');
    };
    if (!contains(now.marks, "l") || !is_a_brace(now)) return false;
    const auto own = std::ranges::find(calls_, now.depth, [](const Call& each) { return each.last.depth; });
    for (const Snapshot& later : rest.subspan(1)) {
      if (later.depth < now.depth || (later.depth == now.depth && contains(later.marks, "e"))) break;
      if (later.depth == now.depth && !is_a_brace(later) &&
          (own == calls_.end() || contains(now.marks, "e") || later.at.place != own->last.at.place))
        return true;
    }
    return false;
  }

  std::vector<Placed> finish(const Transcript& run) {
    reach({.printed = run.output.size(), .typed = run.typed.size()}, LONG_MAX);
    static const RE2 idle(R"([{}\s;]*|(?:def|class|import|from|global) .*|@.*|int main\b[^;]*)", RE2::Latin1);
    std::vector<Placed> kept;
    std::size_t skipped = 0;
    for (Placed& each : steps_) {
      const Moment& moment = each.moment;
      skipped += moment.skipped;
      const Moment before = kept.empty() ? Moment{} : kept.back().moment;
      const bool has_acted =
          std::pair(before.printed, before.typed) < std::pair(moment.printed, moment.typed) ||
          moment.runs_off_the_end || std::ranges::any_of(moment.variables, &Holding::is_changed);
      if (has_acted || (moment.place != before.place && !RE2::FullMatch(*text_at(moment.place), idle)))
        kept.emplace_back(std::move(each)).moment.skipped = std::exchange(skipped, 0);
    }
    return kept;
  }

 private:
  struct Call {
    Snapshot last;
    // Of its line's step.
    std::size_t index = 0;
    bool is_over = false;
    // Declared with no value, and not used since.
    std::set<std::string> untouched;
  };

  // Null for a place that is not in the student's source.
  const std::string* text_at(const Place& place) {
    if (!submission_.files.contains(place.file) || !submission_.files.at(place.file).is_students())
      return nullptr;
    const auto [lines, is_new] = lines_.try_emplace(place.file);
    for (const std::string& line : is_new ? lines_of(submission_.text_of(place.file)) : Strings{})
      lines->second.emplace_back(trim(line));
    return place.line < 1 || place.line > std::ssize(lines->second)
               ? nullptr
               : &lines->second[static_cast<std::size_t>(place.line - 1)];
  }

  // What was printed after a call returned is its caller's.
  void reach(const Moment& now, long depth) {
    if (calls_.empty() || calls_.back().is_over || calls_.back().index + 1 != steps_.size() ||
        calls_.back().last.depth > depth)
      return;
    std::tie(steps_.back().moment.printed, steps_.back().moment.typed) = std::tie(now.printed, now.typed);
  }

  void add(Moment moment, long depth) {
    moment.skipped = std::exchange(missed_, 0);
    steps_.push_back({std::move(moment), depth});
  }

  void open(Call& call) {
    call.index = steps_.size();
    add(call.last.at, call.last.depth);
  }

  void go_on(Call& call, const Snapshot& now) {
    // Part of the way through a line, an object may not have been made yet.
    if (now.at.place == call.last.at.place && now.position > call.last.position &&
        one_of(now.marks, {"", "l"})) {
      call.last.position = now.position;
      return;
    }
    close(call, now);
    // Destructors run at a closing brace, and leave junk.
    call.is_over =
        contains(now.marks, "r") || (contains(now.marks, "l") && text_at(now.at.place)->starts_with('}'));
    call.last = now;
    if (!call.is_over && !contains(now.marks, "x")) open(call);
  }

  // The parameters get their values at the function's head.
  void enter(const Snapshot& now, bool is_entry) {
    constexpr int furthest_head = 40;
    // A call whose start was not recorded has printed this, from a line that is not known.
    if (!is_entry && missed_ == 0 && !steps_.empty()) steps_.back().moment.printed = now.at.printed;
    Moment head = now.at;
    const bool is_a_constructor = head.function == "<init>";
    const RE2 opening(is_a_constructor ? R"(^(?:\w+ )?[A-Z]\w*\s*\()"
                                       : "(?:^|\\W)" + RE2::QuoteMeta(head.function) + "\\s*\\(",
                      RE2::Latin1);
    // The first statement may be a call of the function itself.
    const auto is_the_head = [&](const std::string& text) {
      return RE2::PartialMatch(text, opening) && !text.ends_with(';') && !text.starts_with("return") &&
             !text.starts_with("if");
    };
    while (is_entry && head.place.line > std::max(1, now.at.place.line - furthest_head) &&
           !is_the_head(*text_at(head.place)))
      --head.place.line;
    if (is_entry && is_the_head(*text_at(head.place))) {
      const Strings named = names_in(*text_at(head.place), submission_.language.syntax);
      for (Holding& each : head.variables) each.is_changed = has(named, each.name) && head.function != "main";
      if (std::ranges::any_of(head.variables, &Holding::is_changed)) add(head, now.depth);
    }
    calls_.push_back({now, 0, contains(now.marks, "r")});
    if (!calls_.back().is_over) open(calls_.back());
  }

  bool is_changed(const Holding& now, Call& call, const std::string& text) const {
    const auto& before = call.last.at.variables;
    const auto old = std::ranges::find(before, now.name, &Holding::name);
    const auto is_followed_by = [&](const char* rest) {
      return RE2::PartialMatch(text, RE2("\\b" + RE2::QuoteMeta(now.name) + rest, RE2::Latin1));
    };
    if (old == before.end() && submission_.language.is_linked() &&
        !is_followed_by(R"(\s*(?:\[[^\]]*\]\s*)*[=({:])")) {
      call.untouched.insert(now.name);
      return false;
    }
    // It may be given the very number that it happened to hold.
    const bool is_first_set =
        call.untouched.contains(now.name) && is_followed_by(R"(\s*(?:=[^=]|[,);]|>>))") && now.value != "?";
    const bool differs = old == before.end() || old->value != now.value || old->size != now.size;
    if (differs || is_first_set) call.untouched.erase(now.name);
    return differs || is_first_set;
  }

  // A line that called others has a second step, if it did more once they had returned.
  void close(Call& call, const Snapshot& now) {
    const std::string& text = *text_at(call.last.at.place);
    if (text == "}" || contains(call.last.marks, "x")) return;
    Moment done = now.at;
    // What is returned may have been moved out of its variable.
    if (submission_.language.is_linked() && contains(text, "return") &&
        text_at(now.at.place)->starts_with('}'))
      done.variables = call.last.at.variables;
    done.place = call.last.at.place;
    done.runs_off_the_end = contains(now.marks, "n");
    for (Holding& each : done.variables) each.is_changed = is_changed(each, call, text);
    const Moment& latest = steps_.back().moment;
    const bool has_done_more = done.runs_off_the_end ||
                               std::ranges::any_of(done.variables, &Holding::is_changed) ||
                               done.printed > latest.printed || done.typed > latest.typed;
    if (call.index + 1 == steps_.size()) {
      steps_.back().moment.variables = std::move(done.variables);
      steps_.back().moment.runs_off_the_end = done.runs_off_the_end;
    } else if (contains(now.marks, "x") ? !is_raising_ : has_done_more) {
      add(std::move(done), now.depth);
    }
  }

  const Submission& submission_;
  std::map<std::string, Strings> lines_;
  std::vector<Call> calls_;
  std::vector<Placed> steps_;
  std::size_t missed_ = 0;
  bool is_raising_ = false;
};

// A line that comes again with none above it in between heads a loop, or a function that calls itself.
std::vector<std::size_t> rounds_from(const std::vector<Placed>& steps, std::size_t first) {
  const auto& [head, depth] = steps[first];
  std::vector<std::size_t> starts;
  for (std::size_t i = first; i < steps.size(); ++i) {
    const auto& [moment, own_depth] = steps[i];
    if (own_depth < depth || (own_depth == depth && moment.place.line < head.place.line)) break;
    if (moment.place == head.place) starts.push_back(i);
  }
  return starts;
}

std::vector<Moment> folded(std::vector<Placed> steps) {
  constexpr std::size_t fewest_to_fold = 5;
  constexpr std::size_t most_kept = 30;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto starts = rounds_from(steps, i);
    if (starts.size() < fewest_to_fold) continue;
    // The last may be only the test that ends the loop.
    const std::size_t resumed = starts[starts.size() - 2];
    steps[resumed].moment.skipped += resumed - starts[1];
    steps.erase(steps.begin() + static_cast<long>(starts[1]), steps.begin() + static_cast<long>(resumed));
  }
  const std::size_t first = steps.size() - std::min(steps.size(), most_kept);
  std::vector<Moment> moments;
  for (std::size_t i = first; i < steps.size(); ++i) moments.push_back(std::move(steps[i].moment));
  if (first > 0) moments.front().skipped += first;
  return moments;
}

}  // namespace

std::vector<Moment> last_moments(const Transcript& run, std::size_t wrong_at, const Submission& submission) {
  Replay replay(submission);
  std::vector<Snapshot> snapshots = snapshots_in(run);
  for (std::size_t i = 0; i < snapshots.size(); ++i) {
    if (!replay.is_a_false_end(std::span(snapshots).subspan(i))) {
      replay.take(snapshots[i]);
    } else if (contains(snapshots[i].marks, "e")) {
      snapshots[i + 1].marks += 'e';
    }
  }
  std::vector<Placed> steps = replay.finish(run);
  auto last = std::ranges::find_if(steps, [&](const Placed& each) { return each.moment.printed > wrong_at; });
  // What runs while an exception is on its way out did not cause it.
  for (auto each = steps.rbegin(); last == steps.end() && run.uncaught && each != steps.rend(); ++each) {
    if (each->moment.place == run.uncaught->place) last = std::prev(each.base());
  }
  if (last != steps.end()) steps.erase(std::next(last), steps.end());
  return folded(std::move(steps));
}

}  // namespace grader
