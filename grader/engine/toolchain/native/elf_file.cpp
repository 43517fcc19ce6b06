#include "toolchain/native/elf_file.hpp"

#include <gelf.h>
#include <re2/re2.h>

#include <array>
#include <map>

namespace grader {
namespace {

Elf* open_memory(std::string& bytes) {
  static const unsigned initialised = ::elf_version(EV_CURRENT);
  return initialised == EV_NONE ? nullptr : ::elf_memory(bytes.data(), bytes.size());
}

template <typename Visit>
void for_each_section(Elf* elf, unsigned type, Visit visit) {
  for (Elf_Scn* section = ::elf_nextscn(elf, nullptr); section != nullptr;
       section = ::elf_nextscn(elf, section)) {
    GElf_Shdr header{};
    if (::gelf_getshdr(section, &header) != nullptr && header.sh_type == type)
      visit(header, ::elf_getdata(section, nullptr));
  }
}

std::string string_at(Elf* elf, std::size_t table, std::size_t offset) {
  const char* text = ::elf_strptr(elf, table, offset);
  return text == nullptr ? "" : text;
}

template <typename Visit>
void for_each_symbol(Elf* elf, unsigned table, Visit visit) {
  for_each_section(elf, table, [&](const GElf_Shdr& header, Elf_Data* data) {
    GElf_Sym symbol{};
    for (int i = 1; ::gelf_getsym(data, i, &symbol) != nullptr; ++i)
      visit(symbol, string_at(elf, header.sh_link, symbol.st_name));
  });
}

// On x86-64 a call is relative to the end of its four-byte operand.
GElf_Addr target_of(const GElf_Rela& relocation, const GElf_Sym& symbol) {
  const bool from_end =
      has(std::array<GElf_Xword, 2>{R_X86_64_PC32, R_X86_64_PLT32}, GELF_R_TYPE(relocation.r_info));
  return symbol.st_value + static_cast<GElf_Addr>(relocation.r_addend) + (from_end ? 4 : 0);
}

}  // namespace

ElfFile::ElfFile(std::string bytes) : bytes_(std::move(bytes)), elf_(open_memory(bytes_), ::elf_end) {}

bool ElfFile::is_for_this_machine() const {
#if defined(__x86_64__)
  constexpr int machine = EM_X86_64;
#else
  constexpr int machine = EM_AARCH64;
#endif
  GElf_Ehdr header{};
  return ::gelf_getehdr(handle(), &header) != nullptr && header.e_machine == machine &&
         header.e_ident[EI_CLASS] == ELFCLASS64;
}

bool ElfFile::is_executable() const {
  GElf_Ehdr header{};
  return ::gelf_getehdr(handle(), &header) != nullptr && header.e_entry != 0 &&
         header.e_shoff <= bytes_.size();
}

std::size_t ElfFile::zeroed_bytes() const {
  std::size_t size = 0;
  for_each_section(handle(), SHT_NOBITS, [&](const GElf_Shdr& header, Elf_Data*) { size += header.sh_size; });
  return size;
}

std::string ElfFile::loader() const {
  GElf_Phdr segment{};
  for (int i = 0; ::gelf_getphdr(handle(), i, &segment) != nullptr; ++i) {
    if (segment.p_type == PT_INTERP && segment.p_offset < bytes_.size())
      return bytes_.substr(segment.p_offset, segment.p_filesz - 1);
  }
  return {};
}

Strings ElfFile::dynamic_strings(std::initializer_list<long> tags) const {
  Strings found;
  for_each_section(handle(), SHT_DYNAMIC, [&](const GElf_Shdr& header, Elf_Data* data) {
    GElf_Dyn entry{};
    for (int i = 0; ::gelf_getdyn(data, i, &entry) != nullptr; ++i) {
      if (has(tags, entry.d_tag)) found.push_back(string_at(handle(), header.sh_link, entry.d_un.d_val));
    }
  });
  return found;
}

Strings ElfFile::libraries() const { return dynamic_strings({DT_NEEDED}); }

Strings ElfFile::library_folders() const {
  Strings folders;
  for (const std::string& list : dynamic_strings({DT_RPATH, DT_RUNPATH})) {
    for (const std::string_view folder : split(list, ':')) folders.emplace_back(folder);
  }
  return folders;
}

Strings ElfFile::symbols(unsigned table, bool defined) const {
  Strings found;
  for_each_symbol(handle(), table, [&](const GElf_Sym& symbol, const std::string& name) {
    if ((symbol.st_shndx != SHN_UNDEF) == defined) found.push_back(name);
  });
  return found;
}

Strings ElfFile::imported_symbols() const { return symbols(SHT_DYNSYM, false); }

Strings ElfFile::defined_symbols() const { return symbols(SHT_SYMTAB, true); }

std::set<std::uint64_t> ElfFile::function_starts() const {
  std::set<std::uint64_t> starts;
  for_each_symbol(handle(), SHT_SYMTAB, [&](const GElf_Sym& symbol, const std::string&) {
    if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC) starts.insert(symbol.st_value);
  });
  return starts;
}

// The loader calls resolvers, and a function that stands in for one of the C library's.
bool ElfFile::acts_while_loading() const {
  bool acts =
      !library_folders().empty() || !dynamic_strings({DT_AUDIT, DT_DEPAUDIT, DT_PREINIT_ARRAY}).empty();
  for_each_symbol(handle(), SHT_DYNSYM, [&](const GElf_Sym& symbol, const std::string& name) {
    GElf_Shdr home{};
    const bool is_data = ::gelf_getshdr(::elf_getscn(handle(), symbol.st_shndx), &home) != nullptr &&
                         (home.sh_flags & SHF_EXECINSTR) == 0;
    const bool is_harmless =
        is_data || name.starts_with("_Z") || one_of(name, {"rand", "srand", "_end", "_edata", "__bss_start"});
    acts = acts ||
           (symbol.st_shndx != SHN_UNDEF && (GELF_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC || !is_harmless));
  });
  for_each_section(handle(), SHT_RELA, [&](const GElf_Shdr&, Elf_Data* data) {
    GElf_Rela entry{};
    for (int i = 0; ::gelf_getrela(data, i, &entry) != nullptr; ++i)
      acts = acts || has(std::array<GElf_Xword, 2>{R_X86_64_IRELATIVE, R_AARCH64_IRELATIVE},
                         GELF_R_TYPE(entry.r_info));
  });
  return acts;
}

// The bytes of rdtsc, rdtscp, and rdrand with its kin. Where they are only an operand, a shortcut is lost.
bool ElfFile::may_read_the_hardware() const {
  static const RE2 instruction(R"(\x0F(?:\x31|\x01\xF9|\xC7[\xF0-\xFF]))", RE2::Latin1);
  bool may = false;
  for_each_section(handle(), SHT_PROGBITS, [&](const GElf_Shdr& header, Elf_Data* data) {
    may = may || ((header.sh_flags & SHF_EXECINSTR) != 0 && data != nullptr &&
                  RE2::PartialMatch({static_cast<const char*>(data->d_buf), data->d_size}, instruction));
  });
  return may;
}

std::vector<ElfFile::Reference> ElfFile::references() const {
  // A static function is referred to by its place in a section, and not by its name.
  std::map<GElf_Addr, std::string> functions;
  for_each_symbol(handle(), SHT_SYMTAB, [&](const GElf_Sym& symbol, const std::string& name) {
    if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC) functions[symbol.st_value] = name;
  });
  std::vector<Reference> found;
  for_each_section(handle(), SHT_RELA, [&](const GElf_Shdr& header, Elf_Data* data) {
    GElf_Shdr target{};
    GElf_Shdr table{};
    Elf_Scn* symbols = ::elf_getscn(handle(), header.sh_link);
    if (::gelf_getshdr(::elf_getscn(handle(), header.sh_info), &target) == nullptr ||
        (target.sh_flags & SHF_EXECINSTR) == 0 || ::gelf_getshdr(symbols, &table) == nullptr ||
        table.sh_type != SHT_SYMTAB) {
      return;
    }
    GElf_Rela relocation{};
    for (int i = 0; ::gelf_getrela(data, i, &relocation) != nullptr; ++i) {
      GElf_Sym symbol{};
      if (::gelf_getsym(::elf_getdata(symbols, nullptr), static_cast<int>(GELF_R_SYM(relocation.r_info)),
                        &symbol) == nullptr)
        continue;

      const bool is_by_place = GELF_ST_TYPE(symbol.st_info) == STT_SECTION;
      if (is_by_place && !functions.contains(target_of(relocation, symbol))) continue;
      const std::string name = is_by_place ? functions.at(target_of(relocation, symbol))
                                           : string_at(handle(), table.sh_link, symbol.st_name);
      // Of objects, only the standard streams are of interest.
      static const RE2 stream("_ZSt.c(?:out|in|err|log)(?:@.*)?");
      if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && !RE2::FullMatch(name, stream)) continue;
      const auto after = functions.upper_bound(relocation.r_offset);
      const GElf_Addr start = is_by_place ? target_of(relocation, symbol) : symbol.st_value;
      if (!name.empty())
        found.push_back({relocation.r_offset, name.substr(0, name.find('@')),
                         after == functions.begin() ? "" : std::prev(after)->second,
                         symbol.st_shndx == SHN_UNDEF ? 0 : start});
    }
  });
  return found;
}

}  // namespace grader
