#include "languages/java/endless_loops.hpp"

#include <cstdint>
#include <set>
#include <span>
#include <stdexcept>

#include "languages/java/bytecode.hpp"
#include "languages/java/isolation.hpp"

namespace grader {
namespace {

// What an instruction does. A long or a double takes two places on the stack, and counts as its first
// variable.
struct Operation {
  enum class Kind { unknown, computes, may_throw, loads, stores, increments, branches, switches, returns };

  Kind kind = Kind::unknown;
  std::size_t pops = 0;
  std::size_t pushes = 0;
  std::string variable;
  std::size_t target = 0;
  std::size_t start = 0;
  std::size_t end = 0;
};
using Operations = std::vector<Operation>;

std::size_t places_for(std::string_view types) {
  std::size_t places = 0;
  for (std::size_t at = 0; at < types.size(); ++at) {
    places += types[at] == 'V' ? 0U : types[at] == 'J' || types[at] == 'D' ? 2U : 1U;
    at = types.find_first_not_of('[', at);
    if (types.at(at) == 'L') at = std::min(types.find(';', at), types.size());
  }
  return places;
}

class MethodReader {
 public:
  MethodReader(std::string_view bytes, const ClassFile& file) : bytes_(bytes), file_(file) {}

  [[nodiscard]] std::string_view code_of(std::size_t method) const {
    return bytes_.substr(file_.codes.at(method), 6 + number_at(bytes_, file_.codes.at(method) + 2, 4));
  }

  Operations read(std::size_t method) {
    const std::string_view code = code_of(method);
    const std::vector<std::size_t> starts = instruction_starts(code);
    Operations all;
    for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
      Operation& each = all.emplace_back(operation_at(code, starts[i]));
      std::tie(each.start, each.end) = std::tie(starts[i], starts[i + 1]);
    }
    return all;
  }

 private:
  using Kind = Operation::Kind;

  // From chapter 6 of the specification, where types go in the order int, long, float, double, reference.
  Operation operation_at(std::string_view code, std::size_t at) {
    const std::size_t op = number_at(code, at, 1);
    const auto width = [](std::size_t type) -> std::size_t { return type == 1 || type == 3 ? 2 : 1; };
    const auto slot = [&] { return std::to_string(number_at(code, at + 1, 1)); };
    const auto digit = [&](std::string_view row, std::size_t first) {
      return static_cast<std::size_t>(row.at(op - first) - '0');
    };
    const auto jump = [&](std::size_t pops) {
      return Operation{Kind::branches, pops, 0, "",
                       at + static_cast<std::size_t>(static_cast<std::int16_t>(number_at(code, at + 1)))};
    };
    if (op <= 20)
      return {op == 18 || op == 19 ? Kind::may_throw : Kind::computes, 0, digit("011111111221112211112", 0)};
    if (op <= 25) return {Kind::loads, 0, width(op - 21), slot()};
    if (op <= 45) return {Kind::loads, 0, width((op - 26) / 4), std::to_string((op - 26) % 4)};
    if (op <= 53) return {Kind::may_throw, 2, width(op - 46)};
    if (op <= 58) return {Kind::stores, width(op - 54), 0, slot()};
    if (op <= 78) return {Kind::stores, width((op - 59) / 4), 0, std::to_string((op - 59) % 4)};
    if (op >= 87 && op <= 89) return {Kind::computes, digit("121", 87), digit("002", 87)};
    if (op >= 96 && op <= 115)
      return {op >= 108 && op % 4 < 2 ? Kind::may_throw : Kind::computes, 2 * width(op % 4), width(op % 4)};
    if (op == 132) return {Kind::increments, 0, 0, slot()};
    if (op >= 116 && op <= 152)
      return {Kind::computes, digit("1212232323242424011122211122211142244", 116),
              digit("1212121212121212021211212212111111111", 116)};
    if (op >= 153 && op <= 167) return jump(op == 167 ? 0 : op >= 159 ? 2 : 1);
    if (op == 198 || op == 199) return jump(1);
    if (op == 170 || op == 171 || op == 200) return {Kind::switches};
    if (op >= 172 && op <= 177) return {Kind::returns};
    if (op == 190) return {Kind::may_throw, 1, 1};
    return op == 178 || op == 179 || op == 182 || op == 184 ? use_of_member(op, number_at(code, at + 1))
                                                            : Operation{};
  }

  Operation use_of_member(std::size_t op, std::size_t index) {
    const auto member = std::ranges::find(file_.members, index, &ClassFile::Member::index);
    if (member == file_.members.end()) return {};
    const std::string& types = member->descriptor;
    if (op == 178 && member->owner == file_.name) return {Kind::loads, 0, places_for(types), member->name};
    if (op == 179 && member->owner == file_.name) return {Kind::stores, places_for(types), 0, member->name};
    if (op < 182 || !only_computes(*member, op == 184)) return {};
    const std::size_t close = types.find(')');
    return {Kind::may_throw, places_for(types.substr(1, close - 1)) + (op == 182 ? 1 : 0),
            places_for(types.substr(close + 1))};
  }

  bool only_computes(const ClassFile::Member& member, bool is_static) {
    const std::string& name = member.name;
    if (member.owner == "java/lang/String")
      return one_of(name, {"equals", "equalsIgnoreCase", "isEmpty", "length", "charAt", "trim", "toLowerCase",
                           "toUpperCase", "startsWith", "substring"});
    if (member.owner == "java/lang/Math") return name != "random";
    if (one_of(member.owner, {"java/lang/Integer", "java/lang/Double"}))
      return one_of(name, {"parseInt", "parseDouble"}) &&
             member.descriptor.starts_with("(Ljava/lang/String;");
    const auto method = std::ranges::find(file_.methods, name + member.descriptor);
    if (!is_static || member.owner != file_.name || method == file_.methods.end()) return false;
    const auto [known, is_new] = computing_.try_emplace(*method, false);
    if (is_new)
      known->second = std::ranges::none_of(
          read(static_cast<std::size_t>(method - file_.methods.begin())), [](const Operation& each) {
            return each.kind == Kind::unknown || each.kind == Kind::switches ||
                   (!each.variable.empty() && !is_digit(each.variable.front()));
          });
    return known->second;
  }

  std::string_view bytes_;
  const ClassFile& file_;
  std::map<std::string, bool> computing_;
};

// Whether these first operations of a loop go the same way each time round.
bool are_settled(std::span<const Operation> first, std::set<std::string> changing, std::size_t end_of_loop) {
  using Kind = Operation::Kind;
  std::vector<bool> stack;
  bool is_on_every_path = true;
  for (const Operation& each : first) {
    if (each.pops > stack.size()) return false;
    const auto taken = stack.end() - static_cast<std::ptrdiff_t>(each.pops);
    const bool changes = has(std::vector(taken, stack.end()), true) ||
                         (each.kind == Kind::loads && changing.contains(each.variable));
    stack.erase(taken, stack.end());
    stack.insert(stack.end(), each.pushes, changes);
    if (changes && (each.kind == Kind::may_throw || each.kind == Kind::branches)) return false;
    if (each.kind == Kind::stores && changes) changing.insert(each.variable);
    if (each.kind == Kind::stores && !changes && is_on_every_path) changing.erase(each.variable);
    if (each.kind != Kind::branches) continue;
    // A conditional expression leaves a value on each path, and an inner loop is not followed round.
    if (!stack.empty() || (each.target <= each.start && each.target > first.front().start)) return false;
    is_on_every_path = is_on_every_path && (each.target >= end_of_loop || each.target <= first.front().start);
  }
  return true;
}

// The end of the operation after which it is sure.
std::optional<std::size_t> point_of_no_return(std::span<const Operation> loop) {
  using Kind = Operation::Kind;
  const std::size_t head = loop.front().start;
  std::set<std::string> changing;
  std::size_t risky = 0;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Operation& each = loop[i];
    if (each.kind == Kind::unknown || each.kind == Kind::switches) return std::nullopt;
    if (each.kind == Kind::stores || each.kind == Kind::increments) changing.insert(each.variable);
    const bool leaves = each.kind == Kind::branches && (each.target < head || each.target >= loop.back().end);
    if (leaves || each.kind == Kind::may_throw || each.kind == Kind::returns) risky = i + 1;
  }
  const auto goes_back_in = [&](const Operation& each) {
    return each.kind == Kind::branches && each.target > head && each.target < loop[risky].start;
  };
  // Nothing leads on from a jump or a return.
  const bool leads_on = risky > 0 && loop[risky - 1].kind != Kind::returns &&
                        (loop[risky - 1].kind != Kind::branches || loop[risky - 1].pops > 0);
  if (!leads_on || std::ranges::any_of(loop.subspan(risky), goes_back_in) ||
      !are_settled(loop.first(risky), changing, loop.back().end))
    return std::nullopt;
  return loop[risky - 1].end;
}

}  // namespace

std::string with_word_of_endless_loops(const std::string& bytes, const ClassFile& file,
                                       AddedConstants& added) try {
  if (file.codes.size() != file.methods.size()) return bytes;
  MethodReader reader(bytes, file);
  std::string made = bytes;
  for (std::size_t method = file.codes.size(); method-- > 0;) {
    const Operations all = reader.read(method);
    std::map<std::size_t, std::size_t> calls;
    for (auto last = all.begin(); last != all.end(); ++last) {
      if (last->kind != Operation::Kind::branches || last->pops > 0 || last->target > last->start) continue;
      const auto head = std::ranges::find(all.begin(), last, last->target, &Operation::start);
      // A `continue` or a `break` may go back from within an inner loop, whose own end comes later.
      const auto leads_back_in = [&](const Operation& each) {
        return each.kind == Operation::Kind::switches ||
               (each.kind == Operation::Kind::branches && each.target > head->start &&
                each.target < last->end);
      };
      if (std::any_of(last + 1, all.end(), leads_back_in)) continue;
      if (const auto point = point_of_no_return({head, last + 1}))
        calls[*point] = added.method(host_class, "endless", "()V");
    }
    const std::string code(reader.code_of(method));
    made.replace(file.codes[method], code.size(), with_calls(code, file, calls));
  }
  return made;
} catch (const std::out_of_range&) {
  return bytes;
}

}  // namespace grader
