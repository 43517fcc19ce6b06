#include "toolchain/native/watch_plan.hpp"

#include <cstdlib>

#include "toolchain/native/debug_info.hpp"
#include "toolchain/native/watch_types.hpp"

namespace grader {
namespace {

class WatchPlanner {
 public:
  WatchPlanner(const DebugInfo& debug, const Build& build)
      : build_(build), frames_(::dwarf_getcfi_elf(debug.elf().handle()), ::dwarf_cfi_end) {
    dwarf::for_each_unit(debug.handle(), [&](Dwarf_Die& unit) {
      read_rows(unit);
      if (!rows_.empty()) search(unit, 0);
    });
    for (Dwarf_Die& function : functions_) plan_function(function);
  }

  [[nodiscard]] std::string bytes() const {
    const auto raw = [](const auto& value) {
      return std::string_view(reinterpret_cast<const char*>(&value), sizeof value);
    };
    std::string all(
        raw(watch_plan{std::ssize(points_), std::ssize(tables_.variables), std::ssize(tables_.types)}));
    for (const auto& [address, point] : points_) all += raw(point);
    for (const watch_variable& variable : tables_.variables) all += raw(variable);
    for (const watch_type& type : tables_.types) all += raw(type);
    return points_.empty() ? "" : all + tables_.names;
  }

 private:
  // A variable, and the code that can see it.
  struct Seen {
    watch_variable variable;
    Dwarf_Die scope;
    Dwarf_Addr from = 0;
  };

  std::optional<Place> own_place(const char* path, int line) const {
    return path != nullptr && line > 0 && dwarf::path_may_be_own(path) ? build_.place_of(path, line)
                                                                       : std::nullopt;
  }

  void read_rows(Dwarf_Die& unit) {
    Dwarf_Lines* lines = nullptr;
    std::size_t count = 0;
    if (::dwarf_getsrclines(&unit, &lines, &count) != 0) return;
    for (std::size_t i = 0; i < count; ++i) {
      Dwarf_Line* row = ::dwarf_onesrcline(lines, i);
      Dwarf_Addr address = 0;
      int line = 0;
      bool is_an_end = false;
      ::dwarf_lineaddr(row, &address);
      ::dwarf_lineno(row, &line);
      ::dwarf_lineendsequence(row, &is_an_end);
      if (const auto place = own_place(::dwarf_linesrc(row, nullptr, nullptr), line); place && !is_an_end)
        rows_[address] = *place;
    }
  }

  // Not the compiler's own, such as the hidden variables of a range-for.
  static bool is_a_variable(Dwarf_Die& entry) {
    const int tag = ::dwarf_tag(&entry);
    if (tag != DW_TAG_variable && tag != DW_TAG_formal_parameter) return false;
    const std::string name = dwarf::name_of(entry);
    return !name.empty() && !name.starts_with("__");
  }

  void search(Dwarf_Die& parent, int depth) {
    dwarf::for_each_child(parent, [&](Dwarf_Die& entry) {
      const int tag = ::dwarf_tag(&entry);
      Dwarf_Addr start = 0;
      if (tag == DW_TAG_subprogram && ::dwarf_lowpc(&entry, &start) == 0 && rows_.contains(start))
        functions_.push_back(entry);
      if (tag == DW_TAG_namespace && !one_of(dwarf::name_of(entry), {"std", "__gnu_cxx"}) &&
          depth < dwarf::deepest)
        search(entry, depth + 1);
      if (tag != DW_TAG_variable || !own_place(dwarf::declaring_file(entry), 1) || !is_a_variable(entry))
        return;
      Dwarf_Die type = entry;
      if (!dwarf::follow_type(type) || ::dwarf_tag(&type) == DW_TAG_const_type) return;
      if (const auto variable = tables_.variable_for(entry)) globals_.push_back(*variable);
    });
  }

  // Once its own line has begun, or else the next that has code.
  Dwarf_Addr in_sight_from(Dwarf_Die& variable, Dwarf_Die& scope, Dwarf_Addr start, Dwarf_Addr end) const {
    int line = 0;
    if (::dwarf_tag(&variable) == DW_TAG_formal_parameter || ::dwarf_decl_line(&variable, &line) != 0)
      return 0;
    std::pair<int, Dwarf_Addr> nearest{INT_MAX, end};
    for (auto row = rows_.upper_bound(start); row != rows_.lower_bound(end); ++row) {
      if (row->second.line >= line && ::dwarf_haspc(&scope, row->first) == 1)
        nearest = std::min(nearest, {row->second.line, row->first});
    }
    return nearest.second + (nearest.first == line ? 1 : 0);
  }

  void collect(Dwarf_Die& scope, Dwarf_Addr start, Dwarf_Addr end, std::vector<Seen>& seen, int depth) {
    dwarf::for_each_child(scope, [&](Dwarf_Die& entry) {
      if (const auto variable = is_a_variable(entry) ? tables_.variable_for(entry) : std::nullopt)
        seen.push_back({*variable, scope, in_sight_from(entry, scope, start, end)});
    });
    dwarf::for_each_child(scope, [&](Dwarf_Die& entry) {
      if (::dwarf_tag(&entry) == DW_TAG_lexical_block && depth < dwarf::deepest)
        collect(entry, start, end, seen, depth + 1);
    });
  }

  // False if it is not simply a register and an offset, or the frame is not set up there.
  bool find_base(Dwarf_Die& function, watch_point& point) const {
    Dwarf_Attribute attribute;
    Dwarf_Op* base = nullptr;
    std::size_t count = 0;
    if (::dwarf_getlocation(::dwarf_attr(&function, DW_AT_frame_base, &attribute), &base, &count) != 0 ||
        count != 1)
      return false;
    if (base->atom >= DW_OP_reg0 && base->atom <= DW_OP_reg31) {
      point.base_register = base->atom - DW_OP_reg0;
      return true;
    }
    Dwarf_Frame* found = nullptr;
    if (base->atom != DW_OP_call_frame_cfa ||
        ::dwarf_cfi_addrframe(frames_.get(), static_cast<Dwarf_Addr>(point.address), &found) != 0)
      return false;
    const std::unique_ptr<Dwarf_Frame, void (*)(void*)> frame(found, std::free);
    if (::dwarf_frame_cfa(found, &base, &count) != 0 || count != 1 || base->atom != DW_OP_bregx) return false;
    point.base_register = static_cast<std::int64_t>(base->number);
    point.base_offset = static_cast<std::int64_t>(base->number2);
    return true;
  }

  void plan_function(Dwarf_Die& function) {
    constexpr std::size_t most_in_sight = 24;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    const std::string name = dwarf::name_of(function);
    if (::dwarf_lowpc(&function, &start) != 0 || ::dwarf_highpc(&function, &end) != 0 ||
        name.starts_with("_") || ::dwarf_hasattr_integrate(&function, DW_AT_artificial) != 0)
      return;
    std::vector<Seen> seen;
    collect(function, start, end, seen, 0);
    int last_line = 0;
    for (auto row = rows_.find(start); row != rows_.lower_bound(end); ++row)
      last_line = std::max(last_line, row->second.line);
    points_[start] = {.address = static_cast<std::int64_t>(start)};
    for (auto row = rows_.upper_bound(start); row != rows_.lower_bound(end); ++row) {
      const auto& [address, place] = *row;
      watch_point point{static_cast<std::int64_t>(address), place.line, place.line == last_line ? 1 : 0,
                        tables_.name_for(place.file), tables_.name_for(name)};
      if (!find_base(function, point)) continue;
      std::vector<watch_variable> here;
      for (Seen& each : seen) {
        if (address < each.from || ::dwarf_haspc(&each.scope, address) != 1) continue;
        std::erase_if(here, [&](const watch_variable& outer) { return outer.name == each.variable.name; });
        here.push_back(each.variable);
      }
      for (const watch_variable& global : globals_) {
        if (std::ranges::count(here, global.name, &watch_variable::name) == 0) here.push_back(global);
      }
      here.resize(std::min(here.size(), most_in_sight));
      std::tie(point.first_variable, point.variables) =
          std::pair(std::ssize(tables_.variables), std::ssize(here));
      append(tables_.variables, here);
      points_[address] = point;
    }
  }

  const Build& build_;
  std::unique_ptr<Dwarf_CFI, int (*)(Dwarf_CFI*)> frames_;
  std::map<Dwarf_Addr, Place> rows_;
  std::vector<Dwarf_Die> functions_;
  std::vector<watch_variable> globals_;
  std::map<Dwarf_Addr, watch_point> points_;
  WatchTables tables_;
};

}  // namespace

FileSet plan_to_watch(Program& /*program*/, const Build& build, Workshop& /*workshop*/) {
  const DebugInfo debug(build);
  return {{WATCH_FILE, debug.is_present() ? WatchPlanner(debug, build).bytes() : ""}};
}

}  // namespace grader
