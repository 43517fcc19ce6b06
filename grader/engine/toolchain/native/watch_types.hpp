#pragma once

#include <map>
#include <optional>
#include <vector>

#include "shim/watch.h"
#include "toolchain/native/dwarf_entries.hpp"

namespace grader {

// The part of a plan for the shim that says how values are laid out. See shim/watch.h.
class WatchTables {
 public:
  std::vector<watch_variable> variables;
  std::vector<watch_type> types;
  std::string names;

  std::int64_t name_for(const std::string& name);
  // Nothing for one whose place or type is beyond the shim, such as a stream or a map.
  std::optional<watch_variable> variable_for(Dwarf_Die entry);

 private:
  using Index = std::optional<std::int64_t>;

  Index add(const watch_type& type);
  Index type_of(Dwarf_Die entry, int depth);
  Index describe(Dwarf_Die type, int depth);
  Index array(Dwarf_Die type, int depth);
  Index library_class(Dwarf_Die type, int depth);
  Index object(Dwarf_Die type, int depth);

  std::map<Dwarf_Off, Index> known_;
  std::map<std::string, std::int64_t> offsets_;
};

}  // namespace grader
