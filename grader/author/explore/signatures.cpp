#include "explore/signatures.hpp"

#include "explore/sorts.hpp"
#include "sketch/outline.hpp"

namespace grader {
namespace {

constexpr std::string_view lengths = "n|m|size|sz|len|length|count|cnt|num|nb|rows?|elements|used";

bool is_whole(const Slot& slot) {
  return slot.sorts.front().kind == ArgumentSort::Kind::whole && !slot.is_open;
}

// All the arrays of one call are equally long, so it does not matter which of them a length is for.
void give_roles(Signature& function, bool is_native) {
  std::vector<Slot>& slots = function.slots;
  const auto is_an_array = [&](const Slot& slot) {
    return is_native && slot.sorts.front().kind == ArgumentSort::Kind::array;
  };
  const bool has_array = std::ranges::any_of(slots, is_an_array);
  if (std::ranges::none_of(
          slots, [](const Slot& slot) { return slot.sorts.front().kind >= ArgumentSort::Kind::text; }))
    return;
  for (Slot& slot : slots) {
    using enum Slot::Role;
    if (slot.sorts.front().kind != ArgumentSort::Kind::whole) continue;
    slot.role = has_array && speaks_of(slot.name, "cols?|columns?|width")            ? width
                : has_array && speaks_of(slot.name, lengths)                         ? length
                : is_native && speaks_of(slot.name, "len|length|size")               ? length
                : speaks_of(slot.name, "low|lo|left|l|start|begin|first|from")       ? first_index
                : speaks_of(slot.name, "high|hi|right|r|end|last|to")                ? last_index
                : speaks_of(slot.name, "i|j|k|n|idx|index|pos|position|mid|row|col") ? index
                                                                                     : value;
  }
  if (!has_array || has_role(function, Slot::Role::length) || has_role(function, Slot::Role::last_index))
    return;
  const auto array = std::ranges::find_if(slots, is_an_array);
  ArgumentSort& sort = array->sorts.front();
  if (sort.bound == 0)
    sort.bound = parse_number<std::size_t>(function.body.first(R"(;\s*\w+\s*<\s*(\d+)\s*;)")).value_or(0);
  if (sort.bound > 0) return;
  auto length = std::find_if(array, slots.end(), is_whole);
  if (length == slots.end()) length = std::ranges::find_if(slots, is_whole);
  if (length != slots.end()) length->role = Slot::Role::length;
  function.is_callable = length != slots.end();
}

class SignatureReader {
 public:
  explicit SignatureReader(const Submission& reference)
      : reference_(reference), dialect_(reference.language.dialect), outline_(outline_of(reference)) {}

  [[nodiscard]] std::vector<Signature> all() const {
    std::vector<Signature> found;
    for (const Definition& each : outline_) {
      if (!is_public(each)) continue;
      Signature& function = found.emplace_back(Signature{.name = each.name, .body = body_of(each)});
      const bool is_static = Hints(each.head).say(R"(\bstatic\b)");
      if (type_called(each.owner) != nullptr && !is_static) {
        function.receiver = each.owner;
        const auto maker = std::ranges::find_if(outline_, [&](const Definition& other) {
          return other.owner == each.owner && is_a_constructor(other);
        });
        if (maker != outline_.end()) add_slots(function, *maker);
        function.receivers_slots = function.slots.size();
      } else if (!each.owner.empty()) {
        function.name = each.owner + (dialect_ == Dialect::cpp ? "::" : ".") + each.name;
      }
      function.is_void = Hints(each.head).say(R"(\bvoid\s+[\w:]+\s*\()");
      add_slots(function, each);
      if (function.is_callable) give_roles(function, reference_.language.is_linked());
    }
    return found;
  }

 private:
  [[nodiscard]] const Definition* type_called(const std::string& name) const {
    const auto found = std::ranges::find_if(outline_, [&](const Definition& each) {
      return each.kind == Definition::Kind::type && each.name == name;
    });
    return found == outline_.end() ? nullptr : &*found;
  }

  static bool is_a_constructor(const Definition& each) {
    return each.is_function_with_body() && (each.name == each.owner || each.name == "__init__");
  }

  [[nodiscard]] bool is_public(const Definition& each) const {
    if (!each.is_function_with_body() || each.is_main() || is_a_constructor(each) ||
        each.name.starts_with(dialect_ == Dialect::python ? "_" : "~") || each.name.starts_with("operator"))
      return false;
    const Hints head(each.head);
    const Definition* type = type_called(each.owner);
    if (dialect_ == Dialect::java)
      return !head.say(R"(\bprivate\b)") && type != nullptr && type->owner.empty();
    if (dialect_ == Dialect::python) return each.owner.empty() || (type != nullptr && type->owner.empty());
    // Where a header offers some functions, the rest are helpers.
    const auto is_offered = [&](const Definition& other) {
      return other.kind == Definition::Kind::function && reference_.language.is_header(other.place.file);
    };
    const auto is_its_prototype = [&](const Definition& other) {
      return is_offered(other) && other.name == each.name;
    };
    return (type != nullptr || !head.say(R"(^static\b)")) &&
           (std::ranges::none_of(outline_, is_offered) || std::ranges::any_of(outline_, is_its_prototype));
  }

  [[nodiscard]] std::string plain(const Definition& each, std::size_t from) const {
    const std::string text =
        without_comments(reference_.text_of(each.place.file), reference_.language.syntax);
    return with_constants_spelt_out(text.substr(from, each.end - from), reference_);
  }
  [[nodiscard]] Hints body_of(const Definition& each) const {
    return Hints(plain(each, each.body.value_or(each.start)));
  }

  void add_slots(Signature& function, const Definition& each) const {
    const Hints body = body_of(each);
    if (dialect_ == Dialect::python) {
      append(function.slots, python_slots(each.head, body));
      return;
    }
    for (const Parameter& parameter : each.parameters) {
      const auto slot =
          typed_slot(with_constants_spelt_out(parameter.type, reference_), parameter.name, body, dialect_);
      if (slot) function.slots.push_back(*slot);
      function.is_callable = function.is_callable && slot.has_value();
    }
  }

  const Submission& reference_;
  Dialect dialect_;
  Outline outline_;
};

}  // namespace

std::vector<Signature> signatures_of(const Submission& reference) {
  return reference.language.dialect == Dialect::other ? std::vector<Signature>{}
                                                      : SignatureReader(reference).all();
}

}  // namespace grader
