#include "languages/java/steering.hpp"

#include <fmt/format.h>

#include "source/names.hpp"
#include "source/rewrite.hpp"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

class Steerer {
 public:
  Steerer(const std::string& text, const Strings& own_classes)
      : text_(text), code_(code_of(tokenize(text))), own_classes_(own_classes) {}

  std::string steered() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_[i].text == "import") {
        const std::size_t end = statement_end(code_, i);
        imports_random_ = imports_random_ || (text_at(code_, end - 3) == "Math" &&
                                              one_of(text_at(code_, end - 1), {"random", "*"}));
        i = end;
      } else if (!has(own_classes_, code_[i].text)) {
        steer_at(i);
      }
    }
    return replaced(text_, replacements_);
  }

 private:
  static constexpr std::string_view draws = "grader_support.GraderDraws";

  // Of a name with its package or its object.
  [[nodiscard]] std::size_t start_of_name(std::size_t last) const {
    while (text_at(code_, last - 1) == "." && last >= 2 && code_[last - 2].kind == Token::Kind::word)
      last -= 2;
    return last;
  }

  [[nodiscard]] std::string between(std::size_t first, std::size_t last) const {
    return spelt(std::span(code_).subspan(first, last + 1 - first));
  }

  void replace(std::size_t first, std::size_t last, const std::string& with) {
    replacements_.try_emplace(code_[first].offset, Replacement{code_[last].end(), with});
  }

  // It can be worked out a second time to no effect.
  [[nodiscard]] std::optional<std::string> plain_operand(std::size_t first, std::size_t last) const {
    for (std::size_t i = first; i <= last; ++i) {
      const bool is_a_call =
          code_[i].kind == Token::Kind::word && text_at(code_, i + 1) == "(" &&
          !(text_at(code_, i - 1) == "." && one_of(code_[i].text, {"size", "length", "abs"}));
      if (is_a_call ||
          one_of(code_[i].text, {"=", "++", "--", "+=", "-=", "double", "float", "int", "long"}) ||
          (one_of(code_[i].text, {"+", "-"}) && text_at(code_, i + 1) == code_[i].text))
        return std::nullopt;
    }
    return between(first, last);
  }

  // What the tokens from `first` to `last` are multiplied by.
  [[nodiscard]] std::optional<std::string> factor_of(std::size_t first, std::size_t last) const {
    while (text_at(code_, first - 1) == "(" && text_at(code_, last + 1) == ")" && first >= 2 &&
           code_[first - 2].kind != Token::Kind::word)
      --first, ++last;
    if (text_at(code_, last + 1) == "*" && last + 2 < code_.size()) {
      std::size_t end = code_[last + 2].text == "(" ? closing(code_, last + 2) : last + 2;
      while (one_of(text_at(code_, end + 1), {".", "(", "["}) && end + 2 < code_.size())
        end = code_[end + 1].text == "." ? end + 2 : closing(code_, end + 1);
      return code_[end].text == "-" || text_at(code_, end + 1) == "*" ? std::nullopt
                                                                      : plain_operand(last + 2, end);
    }
    if (text_at(code_, first - 1) != "*" || first < 2) return std::nullopt;
    const std::size_t end = first - 2;
    std::size_t start = code_[end].text == ")" ? end : start_of_name(end);
    while (code_[end].text == ")" && start > 0 && (code_[start].text != "(" || closing(code_, start) != end))
      --start;
    const bool ends_a_call = code_[end].text == ")" && start > 0 &&
                             code_[start - 1].kind == Token::Kind::word && code_[start - 1].text != "return";
    return ends_a_call || code_[end].text == "]" ? std::nullopt : plain_operand(start, end);
  }

  void steer_at(std::size_t i) {
    const std::string_view word = code_[i].text;
    const std::size_t first = start_of_name(i);
    const bool is_called = text_at(code_, i + 1) == "(";
    const std::string_view owner = first < i ? code_[i - 2].text : "";
    if (has(own_classes_, owner)) return;
    if (one_of(word, {"Random", "SecureRandom"}) && one_of(text_at(code_, first - 1), {"new", "extends"})) {
      replace(first, i, fmt::format("{}.{}", draws, word == "Random" ? "Plain" : "Secure"));
    } else if (word == "ThreadLocalRandom" && text_at(code_, i + 1) != ".") {
      replace(first, i, fmt::format("{}.Plain", draws));
    } else if ((word == "current" && owner == "ThreadLocalRandom") ||
               (word == "getDefault" && owner == "RandomGenerator")) {
      replace(first, i, fmt::format("{}.shared", draws));
    } else if (word == "shuffle" && owner == "Collections") {
      replace(first, i, fmt::format("{}.shuffle", draws));
    } else if (word.starts_with("getInstance") && owner == "SecureRandom" && is_called) {
      replace(first, closing(code_, i + 1),
              fmt::format("{}.inPlaceOf({})", draws, between(first, closing(code_, i + 1))));
    } else if (is_called && text_at(code_, i + 2) == ")") {
      const bool is_maths =
          word == "random" &&
          (owner == "Math" || (first == i && imports_random_ && text_at(code_, i - 1) != "double"));
      const bool is_of_a_new_one = text_at(code_, i - 2) == ")" && text_at(code_, i - 4) == "Random" &&
                                   text_at(code_, i - 5) == "new" && !has(own_classes_, "Random");
      const auto factor = is_maths || one_of(word, {"nextDouble", "nextFloat"})
                              ? factor_of(is_of_a_new_one ? i - 5 : first, i + 2)
                              : std::nullopt;
      if (is_of_a_new_one && factor && word == "nextDouble")
        replace(i, i + 2, fmt::format("fractionOf({})", *factor));
      if (is_maths)
        replace(first, i + 2, fmt::format("{}.shared().fractionOf({})", draws, factor.value_or("1")));
      if (!is_maths && factor && has(generators(), owner))
        replace(first, i + 2,
                fmt::format("{}{}.fractionOf({}, {})", word == "nextFloat" ? "(float) " : "", draws,
                            between(first, i - 2), *factor));
    }
  }

  // A Scanner has nextDouble() too.
  [[nodiscard]] Strings generators() const {
    Strings names;
    for (std::size_t i = 0; i + 1 < code_.size(); ++i) {
      if (one_of(code_[i].text, {"Random", "SecureRandom"})) names.emplace_back(code_[i + 1].text);
    }
    return names;
  }

  const std::string& text_;
  Tokens code_;
  const Strings& own_classes_;
  bool imports_random_ = false;
  Replacements replacements_;
};

}  // namespace

std::optional<Submission> with_steered_draws(Submission source) {
  Strings own_classes;
  for (const auto& [name, file] : source.files) {
    const Tokens code = code_of(tokenize(file.text));
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (one_of(code[i].text, {"class", "interface", "enum", "record"}) && text_at(code, i - 1) != ".")
        own_classes.emplace_back(text_at(code, i + 1));
    }
  }
  bool is_changed = false;
  for (auto& [name, file] : source.files) {
    if (!has(source.units, name) || (!contains(file.text, "andom") && !contains(file.text, "shuffle")))
      continue;
    const std::string steered = Steerer(file.text, own_classes).steered();
    is_changed = std::exchange(file.text, steered) != steered || is_changed;
  }
  source.files[source.units.emplace_back("grader_support/GraderDraws.java")] =
      generated_file(toolchain_file("java/GraderDraws.java"));
  return is_changed ? std::optional(std::move(source)) : std::nullopt;
}

}  // namespace grader
