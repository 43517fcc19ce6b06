#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <string>
#include <string_view>

namespace grader::dwarf {

inline constexpr int deepest = 100;

template <typename Visit>
void for_each_unit(Dwarf* dwarf, Visit visit) {
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (::dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0) visit(root);
}

template <typename Visit>
void for_each_child(Dwarf_Die& parent, Visit visit) {
  Dwarf_Die child;
  for (int status = ::dwarf_child(&parent, &child); status == 0; status = ::dwarf_siblingof(&child, &child))
    visit(child);
}

inline std::string name_of(Dwarf_Die& entry) {
  const char* name = ::dwarf_diename(&entry);
  return name == nullptr ? "" : name;
}

inline bool follow_type(Dwarf_Die& entry) {
  Dwarf_Attribute attribute;
  return ::dwarf_formref_die(::dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &entry) != nullptr;
}

// Not dwarf_decl_file(), which before elfutils 0.189 takes Clang's file number 0 for "none".
inline const char* declaring_file(Dwarf_Die& entry) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  Dwarf_Die unit;
  Dwarf_Files* files = nullptr;
  const bool known =
      ::dwarf_formudata(::dwarf_attr_integrate(&entry, DW_AT_decl_file, &attribute), &number) == 0 &&
      ::dwarf_getsrcfiles(::dwarf_diecu(&entry, &unit, nullptr, nullptr), &files, nullptr) == 0;
  return known ? ::dwarf_filesrc(files, number, nullptr, nullptr) : nullptr;
}

// Nearly every entry is a system header's, and this is much quicker than asking the build.
inline bool path_may_be_own(std::string_view path) { return !path.starts_with("/usr/"); }

}  // namespace grader::dwarf
