#include "repair/fresh_inputs.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "model/patch.hpp"

namespace grader {
namespace {

// A number, or a text with none in it.
struct Slot {
  std::size_t offset = 0;
  std::string text;
  std::optional<double> number;
  // The line or the argument that it is in, and its column if that is a list of records.
  std::pair<int, int> part;
};

struct Input {
  // The function that is called, if any.
  std::string subject;
  std::string text;
  std::vector<Slot> slots;
};

bool is_in_a_word(char c) { return is_alphanumeric(c) || c == '_' || c == '.'; }

void add_slots(Input& input, std::size_t from, std::size_t to, std::pair<int, int> part, bool is_text) {
  const std::string_view text = std::string_view(input.text).substr(0, to);
  const std::string_view all = text.substr(from);
  if (is_text && !all.empty() && std::ranges::none_of(all, is_digit) && std::ranges::all_of(all, is_ascii) &&
      !contains(all, "\\"))
    return input.slots.push_back({from, std::string(all), std::nullopt, part});
  for (std::size_t at = from; at < to; ++at) {
    if (at > from && is_in_a_word(text[at - 1])) continue;
    const std::string_view word = text.substr(at, number_length(text.substr(at)));
    const auto number = parse_number<double>(word);
    if (!number) continue;
    input.slots.push_back({at, std::string(word), number, part});
    at += word.size() - 1;
  }
}

Input read_call(const std::string& call) {
  Input input{call.substr(0, call.find('(')), call};
  constexpr int depth_of_a_record = 3;
  int depth = 0;
  std::pair part{0, 0};
  std::size_t start = 0;
  for (std::size_t at = 0; at < call.size(); ++at) {
    if (!contains("\"'([{}]),", call.substr(at, 1))) continue;
    add_slots(input, start, at, part, false);
    if (call[at] == '"' || call[at] == '\'') {
      std::size_t end = at + 1;
      while (end < call.size() && call[end] != call[at]) end += call[end] == '\\' ? 2U : 1U;
      add_slots(input, at + 1, std::min(end, call.size()), part, true);
      at = end;
    } else if (call[at] != ',') {
      depth += contains("([{", call.substr(at, 1)) ? 1 : -1;
      part.second = 0;
    } else if (depth == 1 || depth >= depth_of_a_record) {
      ++(depth == 1 ? part.first : part.second);
    }
    start = at + 1;
  }
  return input;
}

Input read_lines(const Strings& lines) {
  Input input{"", join(lines, "\n")};
  int line = 0;
  for (std::size_t at = 0; at < input.text.size(); at = line_end(input.text, at) + 1)
    add_slots(input, at, line_end(input.text, at), {line++, 0}, true);
  return input;
}

bool can_be_varied(const Case& wanted) {
  constexpr std::size_t longest = 2 * kilobyte;
  return (!wanted.snippet || wanted.is_call()) && !wanted.is_played() && !wanted.is_bulk() &&
         wanted.expected_files.empty() && wanted.raises.empty() && wanted.ends == Case::Ends::by_itself &&
         (wanted.snippet ? wanted.snippet->text : join(wanted.input, "\n")).size() <= longest;
}

Input input_of(const Case& wanted) {
  return wanted.snippet ? read_call(wanted.snippet->text) : read_lines(wanted.input);
}

// How the numbers of an input stand to one another, and to the sizes of its parts.
std::set<std::string> traits_of(const Input& input) {
  constexpr int most_parts = 6;
  std::set<std::string> traits;
  const auto note = [&](const std::string& what, double a, double b) {
    traits.insert(fmt::format("{} {} {}", input.subject, what, a < b ? '<' : a > b ? '>' : '='));
  };
  std::map<std::pair<int, int>, std::vector<double>> parts;
  std::map<int, double> sizes;
  double count = 0;
  for (const Slot& slot : input.slots) {
    if (slot.number) parts[slot.part].push_back(*slot.number);
    count += slot.number ? 1 : 0;
    if (slot.part.second == 0)
      sizes[slot.part.first] += slot.number ? 1 : static_cast<double>(slot.text.size());
  }
  const auto lines = static_cast<double>(std::ranges::count(input.text, '\n'));
  for (const auto& [part, numbers] : parts) {
    const std::string name = fmt::format("{}.{}", part.first, part.second);
    for (std::size_t i = 1; i < numbers.size(); ++i) note(name + " next", numbers[i - 1], numbers[i]);
    if (std::set(numbers.begin(), numbers.end()).size() < numbers.size()) note(name + " repeats", 0, 0);
    if (part.first >= most_parts) continue;
    if (part == parts.begin()->first) {
      note("counts lines", numbers.front(), lines);
      note("counts numbers", numbers.front(), count - 1);
    }
    for (const auto& [other, size] : sizes) {
      if (other < most_parts && other != part.first && numbers.size() <= 2)
        note(fmt::format("{} size {}", name, other), numbers.back(), size);
    }
    for (const auto& [other, others] : parts) {
      if (other.first < part.first && numbers.size() == 1 && others.size() == 1)
        note(fmt::format("{} to {}", name, other.first), numbers.front(), others.front());
    }
  }
  return traits;
}

class Varier {
 public:
  explicit Varier(const Suite& suite) {
    for (const Case& each : suite.cases) {
      if (!can_be_varied(each)) continue;
      const Input& input = known_.emplace_back(input_of(each));
      traits_.merge(traits_of(input));
      used_.insert(input.text);
    }
  }

  std::optional<Case> vary(const Case& base) {
    constexpr std::size_t most_changes = 3;
    const Input input = input_of(base);
    if (input.slots.empty()) return std::nullopt;
    std::map<std::size_t, Patch> changes;
    for (std::size_t left = 1 + below(most_changes); left > 0; --left) {
      const Slot& slot = input.slots[below(input.slots.size())];
      changes[slot.offset] = {slot.offset, slot.text.size(), other_value(slot, input)};
    }
    std::vector<Patch> patches;
    for (auto& [offset, patch] : changes) patches.push_back(std::move(patch));
    const std::string text = patched(input.text, patches);
    Case varied = base;
    if (varied.snippet) {
      varied.snippet->text = text;
    } else {
      const auto lines = split(text, '\n');
      varied.input.assign(lines.begin(), lines.end());
      if (base.exact_input) varied.exact_input = text + (base.exact_input->ends_with('\n') ? "\n" : "");
    }
    if (!std::ranges::includes(traits_, traits_of(input_of(varied))) || !used_.insert(text).second)
      return std::nullopt;
    return varied;
  }

 private:
  std::size_t below(std::size_t limit) {
    // Knuth's linear congruence, whose high bits are the good ones.
    random_ = random_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::size_t>((random_ >> 33U) % limit);
  }

  static std::vector<const Slot*> beside(const Slot& slot, const Input& input) {
    std::vector<const Slot*> found;
    for (const Slot& each : input.slots) {
      if (each.part == slot.part && each.number.has_value() == slot.number.has_value())
        found.push_back(&each);
    }
    return found;
  }

  // What the suite has in this place. In a part whose length never changes, such as hours and minutes, each
  // column has its own.
  [[nodiscard]] std::vector<const Slot*> peers_of(const Slot& slot, const Input& input) const {
    const auto own = beside(slot, input);
    const auto column = static_cast<std::size_t>(std::ranges::find(own, &slot) - own.begin());
    std::vector<const Slot*> all;
    std::vector<const Slot*> in_column;
    bool is_a_list = false;
    for (const Input& other : known_) {
      const auto theirs = other.subject == input.subject ? beside(slot, other) : std::vector<const Slot*>{};
      append(all, theirs);
      is_a_list = is_a_list || (!theirs.empty() && theirs.size() != own.size());
      if (theirs.size() == own.size()) in_column.push_back(theirs[column]);
    }
    return all.empty() ? own : is_a_list ? all : in_column;
  }

  std::string other_value(const Slot& slot, const Input& input) {
    const auto peers = peers_of(slot, input);
    const std::string& seen = peers[below(peers.size())]->text;
    if (!slot.number) return is_free_text(peers) ? spliced(slot.text, seen) : seen;
    const auto value_of = [](const Slot* each) { return each->number.value_or(0); };
    const double least = value_of(std::ranges::min(peers, {}, value_of));
    const double most = value_of(std::ranges::max(peers, {}, value_of));
    constexpr double largest_drawn = 1e9;
    const bool is_padded = slot.text.size() > 1 && slot.text[0] == '0' && slot.text[1] != '.';
    const std::size_t way = below(4);
    if (way == 0 || is_padded || std::max(most, -least) > largest_drawn) return seen;
    // Ties are where comparisons go wrong.
    const Slot& twin = input.slots[below(input.slots.size())];
    if (way == 1 && twin.number >= least && twin.number <= most &&
        contains(twin.text, ".") == contains(slot.text, "."))
      return twin.text;
    constexpr std::size_t grain = 1000;
    const std::size_t point = slot.text.find('.');
    const std::string drawn =
        fmt::format("{:.{}f}", least + (most - least) * static_cast<double>(below(grain + 1)) / grain,
                    point == std::string::npos ? 0 : slot.text.size() - point - 1);
    return drawn == "-0" ? "0" : drawn;
  }

  // Otherwise it is one of a few answers, such as "yes".
  static bool is_free_text(const std::vector<const Slot*>& peers) {
    std::set<std::string> distinct;
    for (const Slot* each : peers) distinct.insert(each->text);
    return distinct.size() >= 3 && 4 * distinct.size() >= 3 * peers.size();
  }

  std::string spliced(const std::string& start, const std::string& end) {
    if (start.size() < 2) return end;
    const std::string head = start.substr(0, 1 + below(start.size() - 1));
    return (head + end.substr(below(end.size()))).substr(0, std::max(start.size(), end.size()));
  }

  std::vector<Input> known_;
  std::set<std::string> traits_;
  std::set<std::string> used_;
  std::uint64_t random_ = 0;
};

}  // namespace

std::vector<Variation> variations_of(const std::vector<const Case*>& bases, const Suite& suite,
                                     std::size_t most) {
  constexpr std::size_t tries_for_each = 20;
  std::vector<const Case*> usable = bases;
  std::erase_if(usable, [](const Case* each) { return !can_be_varied(*each); });
  std::vector<Variation> found;
  if (usable.empty()) return found;
  Varier varier(suite);
  // Neighbours in a suite tend to be alike.
  const std::size_t stride = std::max<std::size_t>(1, usable.size() / most);
  for (std::size_t i = 0; i < most * tries_for_each && found.size() < most; ++i) {
    const Case* base = usable[(i * stride + (stride > 1 ? i / most : 0)) % usable.size()];
    if (auto varied = varier.vary(*base)) found.push_back({base, std::move(*varied)});
  }
  return found;
}

}  // namespace grader
