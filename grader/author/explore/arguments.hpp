#pragma once

// Made-up arguments for a function, and the snippets that pass them.

#include "explore/signatures.hpp"
#include "model/target.hpp"

namespace grader {

class Arguments {
 public:
  // `sorts` has one for each slot. The first few seeds give ordinary values, and later ones try edges too.
  Arguments(const Signature& function, std::vector<ArgumentSort> sorts, Dialect dialect, std::uint64_t seed);

  // The slots whose variables the function could change.
  [[nodiscard]] std::vector<std::size_t> open_slots() const;
  // A call, or code that makes it and then shows those slots.
  [[nodiscard]] Snippet snippet(bool shows_result, const std::vector<std::size_t>& shown) const;
  // Code that shows each open slot before the call, the result, and each again, with `divider` between them.
  [[nodiscard]] Snippet probe() const;

  static constexpr std::string_view divider = "-next-part-";

 private:
  std::string whole_for(const Slot& slot, bool is_an_item);
  std::string text_for(const Slot& slot, bool is_an_item);
  std::string value_of(const ArgumentSort& sort, const Slot& slot, int depth);
  std::string container_of(const ArgumentSort& sort, const Slot& slot, int depth);

  [[nodiscard]] std::string variable(std::size_t slot) const;
  [[nodiscard]] std::string declaration(std::size_t slot) const;
  [[nodiscard]] std::string showing(std::size_t slot, const std::string& length) const;
  [[nodiscard]] std::string call_with(const std::vector<std::size_t>& variables) const;
  [[nodiscard]] Snippet code_of_lines(Strings lines) const;

  const Signature& function_;
  std::vector<ArgumentSort> sorts_;
  Dialect dialect_;
  Guesser guess_;
  bool is_bold_;
  // Of every sequence, and of every row.
  std::size_t length_;
  std::size_t width_;
  // The items so far, of which a search should find some.
  Strings numbers_;
  Strings words_;
  Strings values_;
  std::vector<long long> drawn_;
};

}  // namespace grader
