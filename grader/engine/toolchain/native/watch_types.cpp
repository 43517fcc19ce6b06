#include "toolchain/native/watch_types.hpp"

namespace grader {
namespace {

std::optional<std::int64_t> number_in(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  if (::dwarf_formudata(::dwarf_attr_integrate(&entry, name, &attribute), &number) != 0) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

std::optional<watch_variable> location_in(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Op* first = nullptr;
  std::size_t count = 0;
  if (::dwarf_getlocation(::dwarf_attr(&entry, name, &attribute), &first, &count) != 0 || count == 0)
    return std::nullopt;
  const auto offset = static_cast<std::int64_t>(first->number);
  if (count == 1 && first->atom == DW_OP_fbreg)
    return watch_variable{.where = WATCH_IN_FRAME, .offset = offset};
  if (count == 1 && first->atom == DW_OP_addr)
    return watch_variable{.where = WATCH_IN_PROGRAM, .offset = offset};
  if (count == 2 && first->atom == DW_OP_fbreg && first[1].atom == DW_OP_deref)
    return watch_variable{.where = WATCH_POINTED_AT_FROM_FRAME, .offset = offset};
  return std::nullopt;
}

std::int64_t kind_of_number(Dwarf_Die& type) {
  switch (number_in(type, DW_AT_encoding).value_or(DW_ATE_signed)) {
    case DW_ATE_float: return WATCH_FRACTION;
    case DW_ATE_boolean: return WATCH_BOOL;
    case DW_ATE_signed:
    case DW_ATE_signed_char: return dwarf::name_of(type) == "char" ? WATCH_CHAR : WATCH_SIGNED;
    default: return dwarf::name_of(type) == "char" ? WATCH_CHAR : WATCH_UNSIGNED;
  }
}

}  // namespace

std::int64_t WatchTables::name_for(const std::string& name) {
  const auto [known, is_new] = offsets_.emplace(name, std::ssize(names));
  if (is_new) names.append(name) += '\0';
  return known->second;
}

std::optional<watch_variable> WatchTables::variable_for(Dwarf_Die entry) {
  auto variable = location_in(entry, DW_AT_location);
  const Index type = variable ? type_of(entry, 0) : std::nullopt;
  if (!variable || !type) return std::nullopt;
  variable->name = name_for(dwarf::name_of(entry));
  variable->type = *type;
  return variable;
}

WatchTables::Index WatchTables::add(const watch_type& type) {
  types.push_back(type);
  return std::ssize(types) - 1;
}

WatchTables::Index WatchTables::type_of(Dwarf_Die entry, int depth) {
  if (depth > dwarf::deepest || !dwarf::follow_type(entry) || ::dwarf_peel_type(&entry, &entry) != 0)
    return std::nullopt;
  const Dwarf_Off offset = ::dwarf_dieoffset(&entry);
  if (!known_.contains(offset)) known_[offset] = describe(entry, depth + 1);
  return known_.at(offset);
}

WatchTables::Index WatchTables::describe(Dwarf_Die type, int depth) {
  const int tag = ::dwarf_tag(&type);
  const std::int64_t size = ::dwarf_bytesize(&type);
  if (tag == DW_TAG_base_type || tag == DW_TAG_enumeration_type) {
    const std::int64_t kind = kind_of_number(type);
    return size > 0 && size <= (kind == WATCH_FRACTION ? 16 : 8) ? add({kind, size}) : std::nullopt;
  }
  if (tag == DW_TAG_array_type) return array(type, depth);
  if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type) {
    const char* path = dwarf::declaring_file(type);
    const bool is_own = path != nullptr && dwarf::path_may_be_own(path);
    return is_own || dwarf::name_of(type).starts_with("pair<") ? object(type, depth)
                                                               : library_class(type, depth);
  }
  const bool is_a_pointer = tag == DW_TAG_pointer_type;
  const Index part = is_a_pointer || tag == DW_TAG_reference_type ? type_of(type, depth) : std::nullopt;
  return part ? add({is_a_pointer ? WATCH_POINTER : WATCH_REFERENCE, sizeof(void*), *part}) : std::nullopt;
}

WatchTables::Index WatchTables::array(Dwarf_Die type, int depth) {
  std::vector<Dwarf_Die> ranges;
  dwarf::for_each_child(type, [&](const Dwarf_Die& range) { ranges.insert(ranges.begin(), range); });
  Index part = type_of(type, depth);
  for (Dwarf_Die& range : ranges) {
    const auto last = number_in(range, DW_AT_upper_bound);
    const auto count = last ? *last + 1 : number_in(range, DW_AT_count);
    const auto kept = count ? std::nullopt : location_in(range, DW_AT_upper_bound);
    const bool is_kept = kept && kept->where == WATCH_POINTED_AT_FROM_FRAME;
    if (!part || (!count && !is_kept)) return std::nullopt;
    part = count ? add({WATCH_ARRAY, 0, *part, *count})
                 : add({WATCH_SIZED_AT_RUN_TIME, 0, *part, kept.value_or(watch_variable{}).offset});
  }
  return part;
}

// The sizes are those of libstdc++, whose layout the shim knows.
WatchTables::Index WatchTables::library_class(Dwarf_Die type, int depth) {
  constexpr std::int64_t string_size = 32;
  constexpr std::int64_t vector_size = 24;
  const std::string name = dwarf::name_of(type);
  const std::int64_t size = ::dwarf_bytesize(&type);
  if (name.starts_with("basic_string<char,") && (size == string_size || size < 0))
    return add({WATCH_STRING, string_size});
  const bool is_a_vector = name.starts_with("vector<") && size == vector_size;
  if (!is_a_vector && !name.starts_with("array<")) return std::nullopt;
  std::vector<Dwarf_Die> parameters;
  dwarf::for_each_child(type, [&](Dwarf_Die& child) {
    const int tag = ::dwarf_tag(&child);
    if (tag == DW_TAG_template_type_parameter || tag == DW_TAG_template_value_parameter)
      parameters.push_back(child);
  });
  const Index part = parameters.size() == 2 ? type_of(parameters[0], depth) : std::nullopt;
  if (!part) return std::nullopt;
  return is_a_vector ? add({WATCH_VECTOR, size, *part})
                     : add({WATCH_ARRAY, 0, *part, number_in(parameters[1], DW_AT_const_value).value_or(0)});
}

WatchTables::Index WatchTables::object(Dwarf_Die type, int depth) {
  // A member may point to another of its kind.
  const std::size_t index = types.size();
  known_[::dwarf_dieoffset(&type)] = add({WATCH_OBJECT, ::dwarf_bytesize(&type)});
  std::vector<watch_variable> members;
  dwarf::for_each_child(type, [&](Dwarf_Die child) {
    const auto offset = number_in(child, DW_AT_data_member_location);
    const bool is_plain =
        ::dwarf_hasattr(&child, DW_AT_bit_size) == 0 && ::dwarf_hasattr(&child, DW_AT_artificial) == 0;
    const Index part = offset && is_plain ? type_of(child, depth) : std::nullopt;
    if (::dwarf_tag(&child) == DW_TAG_inheritance) dwarf::follow_type(child);
    if (part && offset) members.push_back({name_for(dwarf::name_of(child)), *part, WATCH_IN_FRAME, *offset});
  });
  types[index].part = std::ssize(variables);
  types[index].count = std::ssize(members);
  variables.insert(variables.end(), members.begin(), members.end());
  return static_cast<std::int64_t>(index);
}

}  // namespace grader
