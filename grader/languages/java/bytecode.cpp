#include "languages/java/bytecode.hpp"

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <utility>

namespace grader {
namespace {

using Moved = std::function<std::size_t(std::size_t)>;

// The next instruction, and where this one keeps its distances to others.
struct Extent {
  std::size_t end = 0;
  std::vector<std::size_t> jumps;
  std::size_t jump_width = 4;
};

Extent extent_at(std::string_view code, std::size_t at) {
  // By opcode, fifty to a row.
  constexpr std::string_view lengths =
      "11111111111111112323322222111111111111111111111111"
      "11112222211111111111111111111111111111111111111111"
      "11111111111111111111111111111111311111111111111111"
      "11133333333333333332001111113333333553231133114433"
      "55";
  constexpr std::size_t iinc = 132, ifeq = 153, jsr = 168, tableswitch = 170, lookupswitch = 171, wide = 196,
                        ifnull = 198;
  const std::size_t opcode = number_at(code, at, 1);
  Extent extent{.end = at + static_cast<std::size_t>(lengths.at(opcode) - '0')};
  if (opcode == wide && number_at(code, at + 1, 1) == iinc) extent.end += 2;
  if ((opcode >= ifeq && opcode <= jsr) || opcode >= ifnull)
    return {extent.end, {at + 1}, extent.end - at - 1};
  if (opcode != tableswitch && opcode != lookupswitch) return extent;
  const std::size_t table = at + 4 - (at - first_instruction) % 4;
  const std::size_t first = number_at(code, table + 4, 4);
  extent.end =
      opcode == lookupswitch
          ? table + 8 + 8 * first
          : table + 16 + 4 * std::size_t{static_cast<std::uint32_t>(number_at(code, table + 8, 4) - first)};
  extent.jumps = {table};
  for (std::size_t jump = table + 12; jump < std::min(extent.end, code.size());
       jump += opcode == tableswitch ? 4 : 8)
    extent.jumps.push_back(jump);
  return extent;
}

// A StackMapTable. Each frame gets the long form of its kind, since its distance may outgrow the short one.
std::string moved_frames(std::string_view table, const Moved& moved) {
  constexpr std::size_t one_on_stack = 247, same = 251, full = 255, object = 7, uninitialised = 8;
  std::string made(table.substr(0, 2));
  std::size_t at = 2;
  const auto take = [&](std::size_t width) { return number_at(table, std::exchange(at, at + width), width); };
  for (std::size_t next = 0, moved_next = 0; at < table.size();) {
    const std::size_t tag = take(1);
    const std::size_t kind = tag < 64 ? same : std::max(tag, one_on_stack);
    const std::size_t place = next + (tag < 128 ? tag % 64 : take(2));
    made += bytes_of(kind, 1) + bytes_of(moved(place) - moved_next);
    std::tie(next, moved_next) = std::pair(place + 1, moved(place) + 1);
    for (int lists = kind == full ? 2 : 1; lists > 0; --lists) {
      std::size_t types = kind == full ? take(2) : kind == one_on_stack ? 1 : std::max(kind, same) - same;
      if (kind == full) made += bytes_of(types);
      for (; types > 0; --types) {
        const std::size_t type = take(1);
        made += bytes_of(type, 1);
        if (type >= object) made += bytes_of(type == uninitialised ? moved(take(2)) : take(2));
      }
    }
  }
  return made;
}

}  // namespace

std::vector<std::size_t> instruction_starts(std::string_view code) {
  std::vector<std::size_t> starts{first_instruction};
  while (starts.back() < first_instruction + number_at(code, first_instruction - 4, 4))
    starts.push_back(extent_at(code, starts.back()).end);
  return starts;
}

std::string with_calls(std::string code, const ClassFile& file,
                       const std::map<std::size_t, std::size_t>& calls) {
  if (calls.empty()) return code;
  // A `nop` brings each call to four bytes, which keeps the tables of switches aligned.
  const Moved moved = [&](std::size_t place) {
    return place + 4 * static_cast<std::size_t>(
                           std::distance(calls.begin(), calls.upper_bound(first_instruction + place)));
  };
  const std::size_t size = number_at(code, first_instruction - 4, 4);
  if (moved(size) > INT16_MAX) throw std::out_of_range("a jump may no longer reach");
  std::string made = code.substr(6, 4) + bytes_of(moved(size), 4);
  std::size_t at = first_instruction;
  while (at < first_instruction + size) {
    const auto [end, jumps, width] = extent_at(code, at);
    for (const std::size_t jump : jumps) {
      const std::size_t from = at - first_instruction;
      const auto to = static_cast<std::uint16_t>(from + number_at(code, jump, width));
      code.replace(jump, width, bytes_of(moved(to) - moved(from), width));
    }
    made += code.substr(at, end - at) + (calls.contains(end) ? "\xB8" + bytes_of(calls.at(end)) + '\0' : "");
    at = end;
  }
  // A count, then rows of two-byte fields, of which the first few are places.
  const auto moved_rows = [&](std::size_t start, std::size_t fields, std::size_t places) {
    std::string rows = code.substr(start, 2);
    for (std::size_t i = 0; i < number_at(code, start) * fields; ++i) {
      const std::size_t field = number_at(code, start + 2 + 2 * i);
      rows += bytes_of(i % fields < places ? moved(field) : field);
    }
    return rows;
  };
  made += moved_rows(at, 4, 3);
  Strings kept;
  for (at += 4 + 8 * number_at(code, at); at < code.size(); at += 6 + number_at(code, at + 2, 4)) {
    const std::string& name = file.texts.at(number_at(code, at));
    const std::string table = name == "LineNumberTable" ? moved_rows(at + 6, 2, 1)
                              : name == "StackMapTable"
                                  ? moved_frames(code.substr(at + 6, number_at(code, at + 2, 4)), moved)
                                  : "";
    if (!table.empty()) kept.push_back(code.substr(at, 2) + bytes_of(table.size(), 4) + table);
  }
  made += bytes_of(kept.size()) + join(kept, "");
  return code.substr(0, 2) + bytes_of(made.size(), 4) + made;
}

}  // namespace grader
