#include "explore/arguments.hpp"

#include <fmt/format.h>

namespace grader {
namespace {

constexpr std::uint64_t ordinary_seeds = 4;
constexpr std::size_t longest_filled = 12;
// Room for a function to append to any text that is made up here.
constexpr std::size_t buffer_size = 128;

bool is_native(Dialect dialect) { return dialect == Dialect::c || dialect == Dialect::cpp; }

bool is_for_output(const Slot& slot) {
  return slot.is_open && speaks_of(slot.name, "out|output|result|res|buf|buffer|merged");
}

}  // namespace

Arguments::Arguments(const Signature& function, std::vector<ArgumentSort> sorts, Dialect dialect,
                     std::uint64_t seed)
    : function_(function),
      sorts_(std::move(sorts)),
      dialect_(dialect),
      guess_(seed),
      is_bold_(seed >= ordinary_seeds),
      length_(static_cast<std::size_t>(is_bold_ ? guess_.between(1, 7) : guess_.between(3, 5))),
      width_(length_) {
  const bool has_an_index =
      std::ranges::any_of(function.slots, [](const Slot& slot) { return slot.role != Slot::Role::value; });
  if (seed == ordinary_seeds + 1) length_ = width_ = 1;
  if (seed == ordinary_seeds && !has_an_index) length_ = width_ = 0;
  for (const ArgumentSort& sort : sorts_) {
    if (sort.is_container() && sort.items.front().is_container())
      length_ = width_ = std::min<std::size_t>(length_, 3);
  }
  // C has no empty array, and a function may count on the whole of one that is declared with its size.
  for (const ArgumentSort& sort : sorts_) {
    if (sort.kind != ArgumentSort::Kind::array || !is_native(dialect)) continue;
    length_ = std::max<std::size_t>(length_, 1);
    width_ = std::max<std::size_t>(width_, 1);
    const ArgumentSort& row = sort.items.front();
    if (row.kind == ArgumentSort::Kind::array && row.bound > 0 && row.bound <= longest_filled)
      length_ = width_ = row.bound;
    if (sort.bound > 0) length_ = sort.bound <= longest_filled ? sort.bound : length_;
  }
  values_.resize(sorts_.size());
  // Sequences come first, since the other values may refer to them.
  for (const bool sequences : {true, false}) {
    for (std::size_t i = 0; i < sorts_.size(); ++i) {
      if ((sorts_[i].kind >= ArgumentSort::Kind::text) == sequences)
        values_[i] = value_of(sorts_[i], function.slots[i], 0);
    }
  }
}

std::string Arguments::whole_for(const Slot& slot, bool is_an_item) {
  const auto last = static_cast<long long>(length_) - 1;
  switch (is_an_item ? Slot::Role::value : slot.role) {
    case Slot::Role::length: return std::to_string(length_);
    case Slot::Role::width: return std::to_string(width_);
    case Slot::Role::first_index: return "0";
    case Slot::Role::last_index: return std::to_string(last);
    case Slot::Role::index: return std::to_string(guess_.between(std::min(is_bold_ ? 0LL : 1LL, last), last));
    case Slot::Role::value: break;
  }
  if (!is_an_item && !numbers_.empty() && guess_.chance(60)) return guess_.one_among(numbers_);
  const Hints& body = function_.body;
  std::vector<long long> edges = body.numbers_compared(is_an_item ? "" : slot.name);
  const bool looks_at_signs =
      body.say(R"(\babs\(|[\w\])]\s*(?:<=?|>)\s*0\b)") && (is_an_item || has(edges, 0));
  if (edges.empty()) edges = body.numbers_compared();
  long long value = guess_.whole(slot.name);
  // Equal values would hide a swap or a wrong index.
  for (int tries = 0; tries < 4 && !is_bold_ && has(drawn_, value); ++tries) value = guess_.whole(slot.name);
  drawn_.push_back(value);
  if (body.say(R"([%/]=?\s*10\b|str\(@)", slot.name) && guess_.chance(60)) value = guess_.between(10, 2000);
  for (const std::string& divisor : body.all(R"(@\s*%\s*(\d{1,4})\b)", slot.name)) {
    const long long step = std::max(parse_number<long long>(divisor).value_or(1), 1LL);
    if (guess_.chance(25)) value = (value / step + 1) * step;
  }
  if (!edges.empty() && guess_.chance(is_bold_ ? 45 : 15)) value = guess_.beside(edges);
  if (is_bold_ && is_an_item && guess_.chance(looks_at_signs ? 30 : 12))
    return std::to_string(-guess_.between(0, 9));
  return std::to_string(looks_at_signs && is_bold_ ? value : std::max(value, is_bold_ ? 0LL : 1LL));
}

std::string Arguments::text_for(const Slot& slot, bool is_an_item) {
  const Hints& body = function_.body;
  const std::string wording = slot.name + " " + function_.name;
  if (is_an_item) return words_.emplace_back(guess_.word(wording));
  if (is_for_output(slot) && is_native(dialect_)) return "";
  const Strings own = body.words_compared(slot.name);
  if (!own.empty() && guess_.chance(own.size() > 1 ? 80 : 30)) return guess_.one_among(own);
  if (!words_.empty() && guess_.chance(50)) {
    const std::string earlier = guess_.one_among(words_);
    const bool is_a_part = earlier.size() > 3 && !has_role(function_, Slot::Role::length) &&
                           speaks_of(slot.name, "find|needle|sub|substring|pattern|part|prefix|suffix");
    return is_a_part ? earlier.substr(static_cast<std::size_t>(guess_.between(0, std::ssize(earlier) - 2)), 2)
                     : earlier;
  }
  if (length_ == 0) return "";
  if (speaks_of(slot.name, "char|letter|ch|c|character")) return guess_.letter();
  std::string text = guess_.text(wording);
  Strings letters = body.words_compared();
  std::erase_if(letters, [](const std::string& word) { return word.size() != 1; });
  if (letters.size() > 1 && guess_.chance(50)) {
    text.clear();
    for (std::size_t i = 0; i < length_; ++i) text += guess_.one_among(letters);
  } else if (body.say(R"('0'|\bint\(@|parseInt|stoi|atoi|isdigit)", slot.name) && guess_.chance(40)) {
    const long long number = guess_.between(1, 9999);
    text = std::to_string(has(letters, "-") && guess_.chance(30) ? -number : number);
  }
  // A length or an index must fit it, whichever sequence that is for.
  if (std::ranges::any_of(function_.slots,
                          [](const Slot& other) { return other.role != Slot::Role::value; })) {
    while (text.size() < length_) text += guess_.word("");
    text.resize(length_);
  }
  return words_.emplace_back(text);
}

std::string Arguments::container_of(const ArgumentSort& sort, const Slot& slot, int depth) {
  using enum ArgumentSort::Kind;
  const bool is_python = dialect_ == Dialect::python;
  Strings keys;
  for (std::size_t i = 0; i < (sort.kind == tuple ? sort.items.size() : depth == 0 ? length_ : width_); ++i) {
    const ArgumentSort& item = sort.items[sort.kind == tuple ? i : 0];
    const std::string key = is_for_output(slot) && item.kind == whole ? "0" : value_of(item, slot, depth + 1);
    if ((sort.kind != set && sort.kind != map) || !has(keys, key)) keys.push_back(key);
  }
  if (sort.kind != tuple &&
      (speaks_of(function_.name, "binary|bsearch|merge") || speaks_of(slot.name, "sorted") ||
       (function_.body.say(R"(\bmid(?:dle)?\b)") && !speaks_of(function_.name, "sort|median"))))
    std::ranges::stable_sort(keys, {}, [](const std::string& key) {
      return std::pair(parse_number<double>(key).value_or(0), key);
    });
  for (std::string& key : keys) {
    if (sort.kind != map) continue;
    const std::string value = value_of(sort.items[1], slot, depth + 1);
    key = is_python                   ? key + ": " + value
          : dialect_ == Dialect::java ? key + ", " + value
                                      : "{" + key + ", " + value + "}";
  }
  const std::string items = join(keys, ", ");
  if (is_python) {
    if (sort.kind == tuple) return "(" + items + (keys.size() == 1 ? ",)" : ")");
    return sort.kind == list                  ? "[" + items + "]"
           : sort.kind == set && keys.empty() ? "set()"
                                              : "{" + items + "}";
  }
  if (dialect_ != Dialect::java) return "{" + items + "}";
  if (sort.kind == array) return (depth == 0 ? "new " + sort.type : "") + "{" + items + "}";
  const std::string family = sort.kind == list ? "List" : sort.kind == set ? "Set" : "Map";
  std::string made = Hints(sort.type).first(R"(^[\w.]*?((?:Array|Linked|Hash|Tree)\w+))");
  // Set.of and Map.of have another order in each run.
  if (made.empty()) made = sort.kind == list ? "ArrayList" : "Tree" + family;
  return fmt::format("new {}<>({})", made,
                     keys.empty() ? "" : fmt::format("{}.of({})", sort.kind == set ? "List" : family, items));
}

std::string Arguments::value_of(const ArgumentSort& sort, const Slot& slot, int depth) {
  const bool is_java = dialect_ == Dialect::java;
  switch (sort.kind) {
    case ArgumentSort::Kind::whole: {
      std::string number = whole_for(slot, depth > 0);
      if (number[0] == '-' && Hints(sort.type).say("unsigned|uint|size_t")) number.erase(0, 1);
      if (depth > 0) numbers_.push_back(number);
      return number + (is_java && sort.type == "Long" ? "L" : "");
    }
    case ArgumentSort::Kind::real:
      return (is_bold_ && guess_.chance(50) ? whole_for(slot, depth > 0) + ".0" : guess_.real(slot.name)) +
             (is_java && lower(sort.type) == "float" ? "f" : "");
    case ArgumentSort::Kind::truth: {
      const std::string truth = guess_.chance(50) ? "true" : "false";
      return dialect_ == Dialect::python ? capitalised(truth) : truth;
    }
    case ArgumentSort::Kind::letter: {
      std::string letters = words_.empty() ? join(function_.body.words_compared(), "") : words_.back();
      if (letters.empty() || guess_.chance(25)) letters = guess_.letter();
      return fmt::format("'{}'", guess_.one_among(std::vector(letters.begin(), letters.end())));
    }
    case ArgumentSort::Kind::text: return '"' + text_for(slot, depth > 0) + '"';
    default: return container_of(sort, slot, depth);
  }
}

std::vector<std::size_t> Arguments::open_slots() const {
  std::vector<std::size_t> open;
  for (std::size_t i = function_.receivers_slots; i < sorts_.size(); ++i) {
    if (function_.slots[i].is_open && (is_native(dialect_) || sorts_[i].is_container())) open.push_back(i);
  }
  return open;
}

std::string Arguments::variable(std::size_t slot) const {
  const std::string& name = function_.slots[slot].name;
  return name.empty() || name == function_.name || one_of(name, {"show", "kept"})
             ? fmt::format("argument{}", slot + 1)
             : name;
}

std::string Arguments::declaration(std::size_t slot) const {
  if (dialect_ == Dialect::python) return variable(slot) + " = " + values_[slot];
  std::string bounds;
  const ArgumentSort* sort = &sorts_[slot];
  for (; is_native(dialect_) && sort->kind == ArgumentSort::Kind::array; sort = sort->items.data()) {
    const std::size_t size = sort->bound > 0 ? sort->bound : bounds.empty() ? 0 : width_;
    bounds += size == 0 ? "[]" : fmt::format("[{}]", size);
  }
  if (sort->kind == ArgumentSort::Kind::text && sort->type == "char")
    bounds += fmt::format("[{}]", bounds.empty() ? std::max(sort->bound, buffer_size) : sort->bound);
  return fmt::format("{} {}{} = {}", sort->type, variable(slot), bounds,
                     dialect_ == Dialect::java && sort->kind == ArgumentSort::Kind::array
                         ? values_[slot].substr(values_[slot].find('{'))
                         : values_[slot]);
}

std::string Arguments::showing(std::size_t slot, const std::string& length) const {
  const ArgumentSort& sort = sorts_[slot];
  const std::string name = variable(slot);
  if (sort.kind != ArgumentSort::Kind::array || !is_native(dialect_)) return "show(" + name + ")";
  const bool has_rows = sort.items.front().kind == ArgumentSort::Kind::array;
  if (dialect_ == Dialect::c)
    return has_rows ? fmt::format("for (int row_ = 0; row_ < {}; row_++) show_array({}[row_], {})", length,
                                  name, width_)
                    : fmt::format("show_array({}, {})", name, length);
  if (length == std::to_string(length_) && sort.bound <= length_ && sort.items.front().bound <= width_)
    return "show(" + name + ")";
  return has_rows
             ? fmt::format("for (int row_ = 0; row_ < {}; row_++) show(vector<{}>({}[row_], {}[row_] + {}))",
                           length, sort.type, name, name, width_)
             : fmt::format("show(vector<{}>({}, {} + {}))", sort.type, name, name, length);
}

std::string Arguments::call_with(const std::vector<std::size_t>& variables) const {
  Strings passed;
  for (std::size_t i = 0; i < sorts_.size(); ++i) {
    const ArgumentSort& sort = sorts_[i];
    if (has(variables, i)) {
      passed.push_back((function_.slots[i].is_by_address ? "&" : "") + variable(i));
    } else if (dialect_ == Dialect::c && sort.kind == ArgumentSort::Kind::array) {
      passed.push_back(fmt::format("({}[]){}", sort.type, values_[i]));
    } else {
      passed.push_back((dialect_ == Dialect::cpp && sort.is_container() ? sort.type : "") + values_[i]);
    }
  }
  const auto own = passed.begin() + static_cast<std::ptrdiff_t>(function_.receivers_slots);
  const std::string object = function_.receiver.empty()
                                 ? ""
                                 : fmt::format("{}{}({}).", dialect_ == Dialect::java ? "new " : "",
                                               function_.receiver, join({passed.begin(), own}, ", "));
  return fmt::format("{}{}({})", object, function_.name, join({own, passed.end()}, ", "));
}

Snippet Arguments::code_of_lines(Strings lines) const {
  for (std::string& line : lines) line += dialect_ == Dialect::python ? "" : ";";
  return {Snippet::Kind::code, join(lines, "\n")};
}

Snippet Arguments::snippet(bool shows_result, const std::vector<std::size_t>& shown) const {
  std::vector<std::size_t> variables;
  Strings lines;
  for (std::size_t i = 0; i < sorts_.size(); ++i) {
    const ArgumentSort& sort = sorts_[i];
    const Slot& slot = function_.slots[i];
    const bool is_an_array = sort.kind == ArgumentSort::Kind::array;
    const bool has_a_literal = dialect_ == Dialect::c && is_an_array && sort.bound <= length_ &&
                               sort.items.front().kind < ArgumentSort::Kind::text;
    // A student's function may write to what the reference only reads, and a string literal would not bear
    // that.
    if (has(shown, i) ||
        (is_native(dialect_) && !has_a_literal && (is_an_array || slot.is_open || slot.is_by_address))) {
      variables.push_back(i);
      lines.push_back(declaration(i));
    }
  }
  const std::string call = call_with(variables);
  if (variables.empty()) return {Snippet::Kind::call, call};
  // What lies past the new end of a shortened array is anyone's choice.
  const bool gives_a_length =
      shows_result && is_native(dialect_) && shown.size() == 1 &&
      sorts_[shown.front()].kind == ArgumentSort::Kind::array &&
      speaks_of(function_.name, "remove|filter|dedup|dedupe|unique|compact|delete|keep");
  if (gives_a_length) lines.push_back("int kept = " + call);
  lines.push_back(gives_a_length ? "show(kept)" : shows_result ? "show(" + call + ")" : call);
  for (const std::size_t slot : shown) {
    std::string length = gives_a_length ? "kept" : std::to_string(length_);
    for (const std::size_t other : shown) {
      if (function_.slots[other].role == Slot::Role::length) length = variable(other);
    }
    lines.push_back(showing(slot, length));
  }
  return code_of_lines(std::move(lines));
}

Snippet Arguments::probe() const {
  std::vector<std::size_t> variables = open_slots();
  Strings lines;
  for (std::size_t i = 0; i < sorts_.size(); ++i) {
    if (is_native(dialect_) && !has(variables, i) &&
        (sorts_[i].kind == ArgumentSort::Kind::array || function_.slots[i].is_by_address))
      variables.push_back(i);
    if (has(variables, i)) lines.push_back(declaration(i));
  }
  const std::string divide = fmt::format("show(\"{}\")", divider);
  const auto show_all = [&] {
    for (const std::size_t slot : open_slots())
      append(lines, Strings{showing(slot, std::to_string(length_)), divide});
  };
  show_all();
  const std::string call = call_with(variables);
  append(lines, Strings{function_.is_void ? call : "show(" + call + ")", divide});
  show_all();
  return code_of_lines(std::move(lines));
}

}  // namespace grader
