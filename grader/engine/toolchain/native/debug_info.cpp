#include "toolchain/native/debug_info.hpp"

#include <cstdlib>

#include "os/files.hpp"
#include "toolchain/native/dwarf_entries.hpp"

namespace grader {
namespace {

struct TypeFacts {
  bool array = false;
  bool constant = false;
};

class DeclarationFinder {
 public:
  explicit DeclarationFinder(const Build& build) : build_(build) {}

  void search(Dwarf_Die& parent, bool in_function, int depth) {
    if (depth > dwarf::deepest) return;
    dwarf::for_each_child(parent, [&](Dwarf_Die& entry) {
      const int tag = ::dwarf_tag(&entry);
      if (tag == DW_TAG_namespace && one_of(dwarf::name_of(entry), {"std", "__gnu_cxx"})) return;
      if (tag == DW_TAG_variable || tag == DW_TAG_member || tag == DW_TAG_formal_parameter ||
          tag == DW_TAG_label) {
        examine(entry, tag, in_function);
      } else if (tag == DW_TAG_namespace || tag == DW_TAG_lexical_block || tag == DW_TAG_subprogram ||
                 place_of(entry)) {
        search(entry, in_function || (tag != DW_TAG_namespace), depth + 1);
      }
    });
  }

  CodeFacts found;

 private:
  [[nodiscard]] std::optional<Place> place_of(Dwarf_Die& entry) const {
    int line = 0;
    const char* path = dwarf::declaring_file(entry);
    if (path == nullptr || !dwarf::path_may_be_own(path) || ::dwarf_decl_line(&entry, &line) != 0)
      return std::nullopt;
    return build_.place_of(path, line);
  }

  [[nodiscard]] TypeFacts facts_of(Dwarf_Die type) const {
    TypeFacts facts;
    bool behind_pointer = false;
    bool points_to_constant = false;
    bool behind_reference = false;
    for (int steps = 0; steps < dwarf::deepest && dwarf::follow_type(type); ++steps) {
      const int tag = ::dwarf_tag(&type);
      const std::string name = dwarf::name_of(type);
      if (tag == DW_TAG_const_type) (behind_pointer ? points_to_constant : facts.constant) = true;
      if (tag == DW_TAG_pointer_type) behind_pointer = true;
      if (tag == DW_TAG_reference_type) behind_reference = true;
      // va_list is an array only by accident.
      if (contains(name, "va_list")) break;
      if (tag == DW_TAG_array_type) facts.array = true;
      if (tag != DW_TAG_class_type && tag != DW_TAG_structure_type) continue;
      const bool container = name.starts_with("vector<") || name.starts_with("array<") ||
                             name.starts_with("valarray<") ||
                             (contains(name, "_ptr<") && contains(name, "[]"));
      facts.array = facts.array || (container && !place_of(type));
      break;
    }
    // A string literal that is passed by reference keeps its array type.
    if (behind_reference && facts.constant && dwarf::name_of(type) == "char") facts.array = false;
    facts.constant = facts.constant || (points_to_constant && dwarf::name_of(type) == "char");
    return facts;
  }

  void examine(Dwarf_Die& entry, int tag, bool in_function) {
    const auto place = place_of(entry);
    const std::string name = dwarf::name_of(entry);
    // The compiler's own, such as __func__ and the hidden variables of a range-for.
    if (!place || name.empty() || name.starts_with("__") || ::dwarf_hasattr(&entry, DW_AT_artificial) != 0)
      return;
    if (tag == DW_TAG_label) return found.labels.push_back({*place, name});
    const TypeFacts facts = facts_of(entry);
    if (facts.array) found.arrays.push_back({*place, name});
    const bool defined = ::dwarf_hasattr(&entry, DW_AT_location) != 0;
    if (tag == DW_TAG_variable && !in_function && defined && !facts.constant)
      found.globals.push_back({*place, name});
  }

  const Build& build_;
};

std::string plain_name_of(const std::string& full) {
  if (full.starts_with("operator new[]")) return "operator new[]";
  std::string name;
  int depth = 0;
  for (const char c : full) {
    if (c == '(' && depth == 0) break;
    if (c == '<' || c == '>') {
      depth += c == '<' ? 1 : -1;
    } else if (depth == 0) {
      name = c == ' ' ? "" : name + c;
    }
  }
  return replace_all(name, "__cxx11::", "");
}

}  // namespace

std::string plain_name(const std::string& symbol) {
  // Rules have always known a string's members by the template's name.
  const std::string full = replace_all(demangled(symbol), "std::string::", "std::basic_string::");
  if (full == symbol) return symbol.starts_with("__isoc") ? symbol.substr(symbol.find('_', 2) + 1) : symbol;
  // A lambda is named after the function that it is in.
  if (symbol.starts_with("_ZZ")) return "::";
  return plain_name_of(full);
}

DebugInfo::DebugInfo(const Build& build)
    : elf_(read_file(build.program.executable)),
      dwarf_(::dwarf_begin_elf(elf_.handle(), DWARF_C_READ, nullptr), ::dwarf_end),
      build_(build) {}

// Clang writes no table of address ranges, so each unit is asked in turn.
std::optional<Place> DebugInfo::place_of(std::uint64_t address) const {
  std::optional<Place> place;
  dwarf::for_each_unit(dwarf_.get(), [&](Dwarf_Die& unit) {
    Dwarf_Line* entry = place ? nullptr : ::dwarf_getsrc_die(&unit, address);
    const char* path = entry == nullptr ? nullptr : ::dwarf_linesrc(entry, nullptr, nullptr);
    int line = 0;
    if (path != nullptr && dwarf::path_may_be_own(path) && ::dwarf_lineno(entry, &line) == 0 && line > 0)
      place = build_.place_of(path, line);
  });
  return place;
}

CodeFacts DebugInfo::declarations() const {
  DeclarationFinder finder(build_);
  dwarf::for_each_unit(dwarf_.get(), [&](Dwarf_Die& unit) { finder.search(unit, false, 0); });
  return std::move(finder.found);
}

std::vector<Usage> DebugInfo::calls() const {
  std::vector<Usage> calls;
  for (const ElfFile::Reference& each : elf_.references()) {
    if (const auto place = place_of(each.address))
      calls.push_back(
          {*place, plain_name(each.symbol),
           each.target != 0 && place_of(each.target) ? Usage::Owner::student : Usage::Owner::others});
  }
  return calls;
}

}  // namespace grader
